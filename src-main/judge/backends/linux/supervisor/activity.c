/* Whether a process is running, blocked on its input, or taking a nap from which it will soon wake by itself. */
#include "supervisor.h"
#include <dirent.h>
#include <linux/futex.h>
#include <time.h>

int judge_proc;

/* A wait that lasts longer is as good as endless. Runtimes set such timers for their own housekeeping. */
static const micros longest_nap = 5000 * MS;
/* The Java runtime's own threads, which wake all the time. */
static const char *const housekeepers[] = {
    "(VM ", "(C1 ", "(C2 ", "(G1 ", "(Sweeper ", "(Monitor Def", "(Common-Clean", "(Service Thread",
};

static micros time_awake(int thread) {
  char text[96];
  long long on_core = 0, waiting = 0;
  read_text(thread, "schedstat", text, sizeof text);
  sscanf(text, "%lld %lld", &on_core, &waiting);
  return (on_core + waiting) / 1000;
}

static char state_of(const char *stat) {
  const char *name_end = strrchr(stat, ')');
  return name_end ? name_end[2] : 0;
}

static bool sleeps_in(int thread, const char *function) {
  char text[96];
  read_text(thread, "wchan", text, sizeof text);
  return strstr(text, function);
}

static bool is_input(int thread, int fd, ino_t input) {
  char path[32];
  struct stat file;
  snprintf(path, sizeof path, "fd/%d", fd);
  return !fstatat(thread, path, &file, 0) && S_ISFIFO(file.st_mode) && file.st_ino == input;
}

static bool watches_input(int thread, int epoll, ino_t input) {
  char path[32], text[4096], inode[40];
  snprintf(path, sizeof path, "fdinfo/%d", epoll);
  snprintf(inode, sizeof inode, " ino:%llx ", (unsigned long long)input);
  read_text(thread, path, text, sizeof text);
  return strstr(text, inode);
}

/* Whether the timeout at this address is near. It is a length of time if the clock is -1, and else a moment. */
static bool ends_soon(int thread, uint64_t address, clockid_t clock) {
  if (!address) return false;
  struct timespec end = {0}, start = {0};
  int memory = openat(thread, "mem", O_RDONLY | O_CLOEXEC);
  bool known = pread(memory, &end, sizeof end, address) == sizeof end;
  close_fd(&memory);
  if (clock >= 0) clock_gettime(clock, &start);
  return !known || end.tv_sec <= start.tv_sec + longest_nap / 1000000;
}

static bool is_short(int milliseconds) { return milliseconds >= 0 && milliseconds <= longest_nap / MS; }

static bool is_housekeeper(const char *stat) {
  for (size_t index = 0; index < COUNT(housekeepers); index++) {
    if (strstr(stat, housekeepers[index])) return true;
  }
  return false;
}

static void add_wait(struct activity *activity, int thread, const char *stat, ino_t input) {
  char text[256];
  long call;
  unsigned long long args[4];
  if (read_text(thread, "syscall", text, sizeof text) < 0) {
    /* Some systems hide the call. The kernel function that it sleeps in tells less. */
    activity->reading |= sleeps_in(thread, "pipe_read") || sleeps_in(thread, "pipe_wait");
    activity->napping |= sleeps_in(thread, "nanosleep");
    return;
  }
  activity->running |= !strncmp(text, "running", 7);
  if (sscanf(text, "%ld %llx %llx %llx %llx", &call, args, args + 1, args + 2, args + 3) != 5) return;
  /* After a stop, a wait with a timeout and any poll go on under this name, with the arguments that they had. */
  if (call == SYS_restart_syscall && sleeps_in(thread, "futex")) call = SYS_futex;
#ifdef SYS_poll
  if (call == SYS_restart_syscall && sleeps_in(thread, "poll")) call = SYS_poll;
#endif
  switch (call) {
  case SYS_read:
  case SYS_readv:
    if (is_input(thread, args[0], input)) activity->reading = activity->reads_only_that = true;
    break;
#ifdef SYS_poll
  case SYS_poll:
    activity->reading |= args[1] > 0;
    activity->napping |= is_short(args[2]);
    break;
  case SYS_select:
#endif
  case SYS_pselect6:
  case SYS_ppoll: {
    unsigned long long timeout = args[2];
    if (call != SYS_ppoll) sscanf(text, "%*d %*x %*x %*x %*x %llx", &timeout);
    activity->reading |= args[call == SYS_ppoll] > 0;
    activity->napping |= ends_soon(thread, timeout, -1);
    break;
  }
#ifdef SYS_epoll_wait
  case SYS_epoll_wait:
#endif
  case SYS_epoll_pwait:
    activity->reading |= watches_input(thread, args[0], input);
    activity->napping |= is_short(args[3]);
    break;
  case SYS_futex: {
    clockid_t clock = args[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    if ((args[1] & FUTEX_CMD_MASK) == FUTEX_WAIT) clock = -1;
    activity->napping |= !is_housekeeper(stat) && ends_soon(thread, args[3], clock);
    break;
  }
  case SYS_restart_syscall: activity->napping |= !is_housekeeper(stat); break;
  case SYS_nanosleep:
  case SYS_clock_nanosleep: activity->napping = true; break;
  }
}

static void add_threads(struct activity *activity, pid_t pid, ino_t input) {
  char path[32], stat[512];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *tasks = opendir(path);
  for (struct dirent *task; tasks && !activity->running && (task = readdir(tasks));) {
    if (*task->d_name == '.') continue;
    int thread = openat(dirfd(tasks), task->d_name, O_PATH | O_CLOEXEC);
    read_text(thread, "stat", stat, sizeof stat);
    activity->running = state_of(stat) == 'R' || state_of(stat) == 'D';
    activity->halted |= state_of(stat) == 'T';
    if (!activity->running) {
      activity->awake += time_awake(thread);
      add_wait(activity, thread, stat, input);
    }
    close_fd(&thread);
  }
  if (tasks) closedir(tasks);
}

static struct activity activity_around(const struct child *child, ino_t input) {
  struct activity activity = {.running = child->resume_at};
  pid_t pids[MAX_THREADS];
  for (int index = 0, count = list_processes(child, pids, COUNT(pids)); index < count && !activity.running; index++) {
    add_threads(&activity, pids[index], input);
  }
  return activity;
}

bool is_blocked_on(const struct child *child, ino_t pipe) { return activity_around(child, pipe).reads_only_that; }

struct activity activity_of(const struct child *child) {
  struct stat input = {0};
  fstat(child->input, &input);
  struct activity activity = activity_around(child, input.st_ino);
  activity.reading &= !activity.running && !activity.napping && !activity.halted;
  activity.reading &= !is_command(child) && !unread(child->input);
  return activity;
}

/* The judge sleeps only to wait for a child, or on a futex for its own garbage collector. */
struct activity judge_activity(void) {
  char stat[512];
  read_text(judge_proc, "stat", stat, sizeof stat);
  if (!strstr(stat, ") S ") || sleeps_in(judge_proc, "futex")) return (struct activity){.running = true};
  return (struct activity){.reading = true, .awake = time_awake(judge_proc)};
}
