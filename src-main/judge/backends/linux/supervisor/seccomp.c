/*
 * Which system calls a program may make. Whatever is not listed fails with EPERM, and calls newer than the list with
 * ENOSYS, so that libraries fall back on older ones. The filter is a search tree over the call's number; the kernel
 * remembers the calls that are allowed whatever their arguments, and never runs it for those.
 */
#include "supervisor.h"
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#ifndef ARCHITECTURE
void probe_seccomp(void) {}
bool confine_calls(const struct spec *spec, int *listener) { return (void)spec, (void)listener, false; }
#else
#include "calls.h"

enum { FIRST_NEW_CALL = 424, CALLS = 512 };
#define ALLOW SECCOMP_RET_ALLOW
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))

/* An exception to a call's action, which applies if (a word of its arguments & mask) is, or is not, the value. */
struct check {
  int call, word;
  uint32_t mask, value, action;
  bool equal;
  /* If set, it applies only where the second argument is RLIMIT_STACK. */
  bool of_stack;
};
#define LOW(argument) (2 * (argument))
#define HIGH(argument) (2 * (argument) + 1)

static uint32_t actions[CALLS];
static bool checked[CALLS];
static struct check checks[96];
static int check_count;
static struct sock_filter code[1024];
static int length;

static void add_check(struct check check) {
  checks[check_count++] = check;
  checked[check.call] = true;
}
static void when_bits(int call, int argument, uint32_t mask, uint32_t value, uint32_t action) {
  add_check((struct check){call, LOW(argument), mask, value, action, true, false});
}
static void when(int call, int argument, uint32_t value, uint32_t action) {
  when_bits(call, argument, ~0U, value, action);
}
static void refuse_unless_zero(int call, int word) {
  add_check((struct check){call, word, ~0U, 0, REFUSE(EPERM), false, false});
}

#define EACH(item, ...)                                                                                                \
  for (int items[] = {__VA_ARGS__}, at = 0, item; at < (int)COUNT(items) && (item = items[at], true); at++)

static void allow_opening(int call, int flags) {
  /* Early Landlock lets a file that is opened for reading be truncated. */
  when_bits(call, flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, REFUSE(EPERM));
  when_bits(call, flags, O_ACCMODE, O_ACCMODE, REFUSE(EPERM));
  /* A file that never had a name would leave no mark on the scratch folder. */
  when_bits(call, flags, O_TMPFILE, O_TMPFILE, REFUSE(EOPNOTSUPP));
  actions[call] = ALLOW;
}

/* A kernel with Landlock can let a call go on after the supervisor has seen it. */
static uint32_t watched(uint32_t tell) { return tell == SECCOMP_RET_USER_NOTIF && features.landlock ? tell : ALLOW; }

static void list_common(uint32_t tell) {
  for (int call = 0; call < CALLS; call++) actions[call] = REFUSE(call < FIRST_NEW_CALL ? EPERM : ENOSYS);
  EACH(call, HARMLESS_CALLS) actions[call] = ALLOW;
  EACH(call, UNSUPPORTED_CALLS) actions[call] = REFUSE(EOPNOTSUPP);
  allow_opening(SYS_openat, 2);
#ifdef SYS_open
  allow_opening(SYS_open, 1);
#endif
  actions[SYS_ioctl] = REFUSE(ENOTTY);
  EACH(request, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX) when(SYS_ioctl, 1, request, ALLOW);
  EACH(command, F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC, F_GETPIPE_SZ) {
    when(SYS_fcntl, 1, command, ALLOW);
  }
  EACH(option, PR_SET_NAME, PR_GET_NAME, PR_CAPBSET_READ, 0x53564d41 /* PR_SET_VMA */) {
    when(SYS_prctl, 0, option, ALLOW);
  }
  /* Shared and swapped pages can be held without being resident. */
  when_bits(SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS, REFUSE(EPERM));
  when(SYS_madvise, 2, 21 /* MADV_PAGEOUT */, REFUSE(EPERM));
  /* Java and Python want a connected pair for themselves. A pair of datagram sockets could address others. */
  EACH(type, SOCK_STREAM, SOCK_SEQPACKET) when_bits(SYS_socketpair, 1, 0xf, type, ALLOW);
  /* The C library tries a local socket whenever it looks up a user, so that one is not worth a mention. */
  when(SYS_socket, 0, AF_UNIX, REFUSE(EPERM));
  actions[SYS_socket] = tell;
  refuse_unless_zero(SYS_prlimit64, LOW(0));
  /* Many programs begin by asking for a larger stack. Theirs is as large as their memory, so it is let pass undone. */
  EACH(word, LOW(2), HIGH(2)) add_check((struct check){SYS_prlimit64, word, ~0U, 0, REFUSE(0), false, true});
  when(SYS_setrlimit, 0, RLIMIT_STACK, REFUSE(0));
  actions[SYS_prlimit64] = ALLOW;
  /* Mono sets each thread's scheduling to what it is, and complains on standard output if it may not. */
  actions[SYS_sched_setscheduler] = REFUSE(0);
  /* A run that is killed from outside is played again, so the supervisor has to see what could fake that. */
  EACH(call, SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo) {
    if (features.landlock < 6) add_check((struct check){call, LOW(0), ~0U, getpid(), REFUSE(EPERM), false, false});
    int argument = call == SYS_tgkill || call == SYS_rt_tgsigqueueinfo ? 2 : 1;
    EACH(number, SIGKILL, SIGTERM, SIGINT, SIGHUP) when(call, argument, number, watched(tell));
    actions[call] = ALLOW;
  }
  actions[SYS_timer_create] = watched(tell);
}

static void list_for_one_process(uint32_t tell) {
  EACH(call, FORKING_CALLS) actions[call] = tell;
  when_bits(SYS_clone, 0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD | CLONE_FILES, ALLOW);
  refuse_unless_zero(SYS_prlimit64, LOW(2));
  refuse_unless_zero(SYS_prlimit64, HIGH(2));
  when(SYS_sendmsg, 0, SETUP_FD, ALLOW);
  if (run.mode != PLAY || run.count == 1) return;
  /* Agents map the same files, and a futex that is not private would let one wake another there. */
  when_bits(SYS_futex, 1, FUTEX_PRIVATE_FLAG, FUTEX_PRIVATE_FLAG, ALLOW);
  EACH(operation, FUTEX_WAIT, FUTEX_WAIT_BITSET) when_bits(SYS_futex, 1, FUTEX_CMD_MASK, operation, ALLOW);
  actions[SYS_futex] = REFUSE(EPERM);
}

/* On top of the list for one process. The supervisor counts before each fork if it can be told, and else at each tick. */
static void list_for_driver(uint32_t tell) {
  EACH(call, FORKING_CALLS) actions[call] = watched(tell);
  uint32_t escapes = CLONE_THREAD | CLONE_NEWUSER | CLONE_PARENT | CLONE_PTRACE;
  add_check((struct check){SYS_clone, LOW(0), escapes, 0, REFUSE(EPERM), false, false});
  /* A process that ignores SIGCHLD has its children vanish with the time that they used, so that is let pass undone. */
  add_check((struct check){SYS_rt_sigaction, LOW(0), ~0U, SIGCHLD, ALLOW, false, false});
  EACH(word, LOW(1), HIGH(1)) add_check((struct check){SYS_rt_sigaction, word, ~0U, 0, REFUSE(0), false, false});
}

static void list_for_tree(uint32_t tell) {
  EACH(call, FORKING_CALLS, BUILDING_CALLS) actions[call] = ALLOW;
  /* Landlock does not guard a file's mode, owner or times. The supervisor sets modes if it can be told; the rest is let
   * pass undone. */
  EACH(call, MODE_CALLS) actions[call] = tell == SECCOMP_RET_USER_NOTIF ? tell : REFUSE(0);
  EACH(call, OWNER_AND_TIME_CALLS) actions[call] = REFUSE(0);
  uint32_t escapes = CLONE_NEWUSER | CLONE_PARENT | CLONE_PTRACE;
  add_check((struct check){SYS_clone, LOW(0), escapes, 0, REFUSE(EPERM), false, false});
  EACH(command, F_GETLK, F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW) when(SYS_fcntl, 1, command, ALLOW);
}

static void emit(uint16_t operation, uint32_t value, int if_true, int if_false) {
  code[length++] = (struct sock_filter){operation, if_true, if_false, value};
}

static void emit_load(int word) { emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 4 * word, 0, 0); }

static void emit_call(int call) {
  int loaded = -1;
  for (const struct check *check = checks; check < checks + check_count; check++) {
    if (check->call != call) continue;
    if (check->of_stack) {
      emit_load(loaded = LOW(1));
      emit(BPF_JMP | BPF_JEQ | BPF_K, RLIMIT_STACK, 0, 3);
    }
    if (loaded != check->word) emit_load(check->word);
    loaded = check->mask == ~0U && !check->of_stack ? check->word : -1;
    if (check->mask != ~0U) emit(BPF_ALU | BPF_AND | BPF_K, check->mask, 0, 0);
    emit(BPF_JMP | BPF_JEQ | BPF_K, check->value, !check->equal, check->equal);
    emit(BPF_RET | BPF_K, check->action, 0, 0);
  }
  emit(BPF_RET | BPF_K, actions[call], 0, 0);
}

/* `starts` are the first calls of stretches that are treated alike. */
static void emit_tree(const int *starts, int count) {
  if (count == 1) return emit_call(*starts);
  /* A conditional jump reaches only 255 instructions. */
  bool far = count > 64;
  emit(BPF_JMP | BPF_JGE | BPF_K, starts[count / 2], 0, far);
  if (far) emit(BPF_JMP | BPF_JA, 0, 0, 0);
  int left = length;
  emit_tree(starts, count / 2);
  if (far) code[left - 1].k = length - left;
  else if (length - left > UINT8_MAX) abort();
  else code[left - 1].jt = length - left;
  emit_tree(starts + count / 2, count - count / 2);
}

static int install(const struct spec *spec, bool notify) {
  uint32_t tell = notify ? SECCOMP_RET_USER_NOTIF : REFUSE(EPERM);
  check_count = length = 0;
  list_common(tell);
  if (spec->may_fork) list_for_tree(tell);
  else list_for_one_process(tell);
  if (spec->max_processes) list_for_driver(tell);

  int starts[CALLS], count = 0;
  for (int call = 0; call < CALLS; call++) {
    if (!call || checked[call] || checked[call - 1] || actions[call] != actions[call - 1]) starts[count++] = call;
  }
  /* The calls of another architecture, such as 32-bit x86, have other numbers. */
  emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch), 0, 0);
  emit(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0);
  emit(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS, 0, 0);
  emit(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0, 0);
  emit_tree(starts, count);

  /* Without this flag, older kernels slow every filtered program down by disabling speculation. */
  unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW | (notify ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &(struct sock_fprog){length, code});
}

bool confine_calls(const struct spec *spec, int *listener) {
  /* Some containers hold the one listener that a process can have. */
  *listener = features.notify ? install(spec, true) : -1;
  return *listener >= 0 || install(spec, false) == 0;
}

/* A kernel that knows the flags gets as far as missing the filter. */
static bool knows(unsigned flags) {
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, NULL) < 0 && errno == EFAULT;
}

void probe_seccomp(void) {
  features.seccomp = knows(SECCOMP_FILTER_FLAG_SPEC_ALLOW);
  features.notify = knows(SECCOMP_FILTER_FLAG_NEW_LISTENER);
}
#endif
