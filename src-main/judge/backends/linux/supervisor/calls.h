/* The system calls that seccomp.c treats alike. */
#pragma once

/* Later architectures lack the oldest forms of many calls. */
#ifdef __x86_64__
#define AND_ON_X86(...) , __VA_ARGS__
#else
#define AND_ON_X86(...)
#endif

/* These have the same numbers everywhere, and older headers lack them. */
enum { CLOSE_RANGE = 436, FACCESSAT2 = 439, EPOLL_PWAIT2 = 441 };

/* These touch only the process itself, or files, which Landlock guards. */
#define HARMLESS_CALLS \
  SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2, \
  SYS_pwritev2, SYS_lseek, SYS_close, CLOSE_RANGE, SYS_dup, SYS_dup3, SYS_pipe2, SYS_sendfile, SYS_splice, \
  SYS_copy_file_range, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fadvise64, SYS_fstat, SYS_newfstatat, SYS_statx, \
  SYS_statfs, SYS_fstatfs, SYS_faccessat, FACCESSAT2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, \
  SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_brk, \
  SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier, SYS_pkey_alloc, \
  SYS_pkey_free, SYS_pkey_mprotect, SYS_get_mempolicy, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, \
  SYS_rseq, SYS_sched_yield, SYS_exit, SYS_exit_group, SYS_execve, SYS_wait4, SYS_waitid, SYS_restart_syscall, \
  SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_rt_sigsuspend, \
  SYS_sigaltstack, SYS_signalfd4, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, \
  EPOLL_PWAIT2, SYS_eventfd2, SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername, \
  SYS_getsockopt, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, \
  SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_settime, SYS_timer_gettime, \
  SYS_timer_getoverrun, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_getpid, \
  SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, \
  SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_capget, SYS_getrlimit, SYS_getrusage, SYS_getpriority, SYS_getcpu, \
  SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, \
  SYS_sched_get_priority_max, SYS_sched_get_priority_min \
  AND_ON_X86( \
  SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink, \
  SYS_rename, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, \
  SYS_eventfd, SYS_signalfd, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_arch_prctl)

/* Programs go on without these if the file system seems to lack them. */
#define UNSUPPORTED_CALLS \
  SYS_fallocate, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_listxattr, SYS_llistxattr, SYS_flistxattr, \
  SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr

/* A thread is made by clone too, and told apart by its flags. */
#define FORKING_CALLS \
  SYS_clone \
  AND_ON_X86( \
  SYS_fork, SYS_vfork)

/* What compilers and build scripts need besides. Without capabilities, a process can only keep its user. */
#define BUILDING_CALLS \
  SYS_execveat, SYS_flock, SYS_mknodat, SYS_sendmsg, SYS_setrlimit, SYS_setuid, SYS_setgid, SYS_setresuid, \
  SYS_setresgid \
  AND_ON_X86( \
  SYS_mknod)

/* See notify.c. */
#define MODE_CALLS \
  SYS_fchmod, SYS_fchmodat \
  AND_ON_X86( \
  SYS_chmod)

/* Copying and unpacking make these, and no build depends on them. */
#define OWNER_AND_TIME_CALLS \
  SYS_fchown, SYS_fchownat, SYS_utimensat \
  AND_ON_X86( \
  SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat)
