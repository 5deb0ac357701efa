/* The calls that the filter hands to the supervisor: refusals worth telling the author of, forks, signals and modes. */
#include "supervisor.h"
#include <linux/seccomp.h>
#include <sys/ioctl.h>

static bool lies_in(const char *path, const char *folder) {
  char real[PATH_MAX];
  if (!realpath(folder, real)) return false;
  size_t length = strlen(real);
  return !strncmp(path, real, length) && path[length] == '/';
}

static bool read_path(pid_t pid, uint64_t address, char *path) {
  char name[40];
  snprintf(name, sizeof name, "/proc/%d/mem", pid);
  int memory = open(name, O_RDONLY | O_CLOEXEC);
  ssize_t length = pread(memory, path, PATH_MAX, address);
  close_fd(&memory);
  return length > 0 && memchr(path, 0, length);
}

/* Opens what the caller means by a descriptor and, unless the address is 0, a path from there. */
static int open_target(pid_t pid, int from, uint64_t address) {
  char base[48], path[PATH_MAX];
  if (from == AT_FDCWD) snprintf(base, sizeof base, "/proc/%d/cwd", pid);
  else snprintf(base, sizeof base, "/proc/%d/fd/%d", pid, from);
  int start = open(base, O_PATH | O_CLOEXEC);
  if (!address) return start;
  int target = read_path(pid, address, path) ? openat(start, path, O_PATH | O_CLOEXEC) : -1;
  close_fd(&start);
  return target;
}

/* The check and the change go through one descriptor, so the caller cannot swap the file between them. */
static int change_mode(const struct child *child, int target, mode_t mode) {
  if (target < 0) return ENOENT;
  char link[40], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", target);
  bool owned = readlink(link, path, sizeof path - 1) > 0 && lies_in(path, child->scratch);
  for (char **folder = child->spec->writable; *folder; folder++) owned |= lies_in(path, *folder);
  int error = !owned ? EPERM : chmod(link, mode & 0777) ? errno : 0;
  close(target);
  return error;
}

enum { GO_ON = -1, FLAG_CONTINUE = 1 };

static int decide_fork(struct child *child) {
  pid_t pids[MAX_THREADS];
  int most = child->spec->max_processes;
  if (!most) child->refused_process = true;
  else if (list_processes(child, pids, COUNT(pids)) < most) return GO_ON;
  else stop_child(child, "processes");
  return EPERM;
}

static int decide(struct child *child, pid_t pid, int call, const __u64 *args) {
  switch (call) {
  case SYS_fchmod: return change_mode(child, open_target(pid, args[0], 0), args[1]);
  case SYS_fchmodat: return change_mode(child, open_target(pid, args[0], args[1]), args[2]);
#ifdef SYS_chmod
  case SYS_chmod: return change_mode(child, open_target(pid, AT_FDCWD, args[0]), args[1]);
#endif
  case SYS_socket: child->refused_socket = true; return EPERM;
  case SYS_kill:
  case SYS_tkill:
  case SYS_tgkill:
  case SYS_rt_sigqueueinfo:
  case SYS_rt_tgsigqueueinfo:
  case SYS_timer_create: child->signalled = true; return GO_ON;
  default: return decide_fork(child);
  }
}

void answer_call(struct child *child) {
  struct seccomp_notif call = {0};
  if (ioctl(child->listener, SECCOMP_IOCTL_NOTIF_RECV, &call)) return;
  int error = decide(child, call.pid, call.data.nr, call.data.args);
  struct seccomp_notif_resp answer = {.id = call.id};
  if (error == GO_ON) answer.flags = FLAG_CONTINUE;
  else answer.error = -error;
  ioctl(child->listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
