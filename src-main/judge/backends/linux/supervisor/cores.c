/* Gives a worker a core. A claim is a name among the abstract sockets: every instance sees it, and it dies with us. */
#include "supervisor.h"
#include <dirent.h>
#include <sched.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/un.h>

static bool claim(int core, int share) {
  struct sockaddr_un name = {AF_UNIX, ""};
  int length = snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "tiltyard-core-%d-%d", core, share);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (!bind(fd, (struct sockaddr *)&name, offsetof(struct sockaddr_un, sun_path) + 1 + length)) return true;
  close_fd(&fd);
  return false;
}

static bool is_second_thread(int core) {
  char path[96], siblings[64];
  snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", core);
  return read_text(AT_FDCWD, path, siblings, sizeof siblings) > 0 && atoi(siblings) != core;
}

/* Unclaimed cores come first, whole ones before second threads, from the one that the scheduler found free for us. */
static int choose(const cpu_set_t *allowed) {
  int current = sched_getcpu();
  for (int share = 0; share < 64; share++) {
    for (int second = 0; second < 2; second++) {
      for (int step = 0; step < CPU_SETSIZE; step++) {
        int core = (MAX(current, 0) + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, allowed) && is_second_thread(core) == second && claim(core, share)) return core;
      }
    }
  }
  return current;
}

/* Pins the supervisor, and so all its children, and every thread of the worker. Returns the core, or -1. */
int claim_core(pid_t worker) {
  cpu_set_t cores;
  int core = sched_getaffinity(0, sizeof cores, &cores) ? -1 : choose(&cores);
  if (core < 0) return -1;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores)) return -1;
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/task", worker);
  DIR *tasks = opendir(path);
  for (struct dirent *task; tasks && (task = readdir(tasks));) {
    if (*task->d_name != '.') sched_setaffinity(atoi(task->d_name), sizeof cores, &cores);
  }
  if (tasks) closedir(tasks);
  return core;
}
