/* What a running child has used so far. */
#include "supervisor.h"
#include <dirent.h>
#include <time.h>

bool is_tree(const struct child *child) {
  return child->spec->may_fork || child->spec->max_processes || !features.seccomp;
}

/* Adds the children of a process that are in this group, or in any if it is 0. */
static int add_children(pid_t parent, pid_t group, pid_t *pids, int count, int room) {
  char path[300], text[8192];
  snprintf(path, sizeof path, "/proc/%d/task", parent);
  DIR *tasks = opendir(path);
  for (struct dirent *task; tasks && (task = readdir(tasks));) {
    if (*task->d_name == '.') continue;
    snprintf(path, sizeof path, "%s/children", task->d_name);
    read_text(dirfd(tasks), path, text, sizeof text);
    char *rest = text;
    for (pid_t pid; count < room && (pid = strtol(rest, &rest, 10));) {
      if (!group || getpgid(pid) == group) pids[count++] = pid;
    }
  }
  if (tasks) closedir(tasks);
  return count;
}

/* Orphans become the supervisor's children, and cannot leave their group. Parents come before their children. */
int list_processes(const struct child *child, pid_t *pids, int room) {
  int count = is_tree(child) ? add_children(getpid(), child->pid, pids, 0, room) : 0;
  for (int index = 0; index < count; index++) count = add_children(pids[index], 0, pids, count, room);
  if (count == 0) pids[count++] = child->pid;
  return count;
}

static micros own_cpu(pid_t pid) {
  clockid_t clock;
  struct timespec time;
  if (clock_getcpuclockid(pid, &clock) || clock_gettime(clock, &time)) return 0;
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static micros awaited_cpu(pid_t pid) {
  char path[40], text[1024];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  read_text(AT_FDCWD, path, text, sizeof text);
  const char *fields = strrchr(text, ')');
  long long user = 0, system = 0;
  if (fields) sscanf(fields, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld", &user, &system);
  return (user + system) * 1000000 / sysconf(_SC_CLK_TCK);
}

micros cpu_of(const struct child *child) {
  if (!is_tree(child)) return own_cpu(child->pid);
  pid_t pids[MAX_THREADS + 1];
  micros cpu = child->reaped_cpu;
  for (int index = 0, count = list_processes(child, pids, COUNT(pids)); index < count; index++) {
    cpu += own_cpu(pids[index]) + awaited_cpu(pids[index]);
  }
  return cpu;
}

static int64_t field(const char *status, const char *name) {
  const char *found = strstr(status, name);
  return found ? atoll(found + strlen(name)) : 0;
}

static void read_status(pid_t pid, char *status, size_t size) {
  char path[300];
  snprintf(path, sizeof path, "/proc/%d/status", pid);
  read_text(AT_FDCWD, path, status, size);
  if (strstr(status, "\nVmRSS:")) return;
  /* Once the first thread has exited, only the others tell of the memory. */
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *tasks = opendir(path);
  for (struct dirent *task; tasks && !strstr(status, "\nVmRSS:") && (task = readdir(tasks));) {
    snprintf(path, sizeof path, "%s/status", task->d_name);
    if (*task->d_name != '.') read_text(dirfd(tasks), path, status, size);
  }
  if (tasks) closedir(tasks);
}

/* Counts a page that several processes share, as after a fork, once among them. It is slow to read. */
static int64_t shared_out_kb(const pid_t *pids, int count) {
  int64_t total = 0;
  for (int index = 0; index < count; index++) {
    char path[48], status[4096], pages[2048];
    snprintf(path, sizeof path, "/proc/%d/smaps_rollup", pids[index]);
    read_text(AT_FDCWD, path, pages, sizeof pages);
    read_status(pids[index], status, sizeof status);
    int64_t share = field(pages, "\nPss:");
    total += MAX(share ? share : field(status, "\nVmRSS:"), field(status, "\nVmPTE:"));
  }
  return total;
}

struct usage usage_of(const struct child *child) {
  pid_t pids[MAX_THREADS + 1];
  struct usage usage = {0};
  int count = list_processes(child, pids, COUNT(pids));
  for (int index = 0; index < count; index++) {
    char status[4096];
    read_status(pids[index], status, sizeof status);
    int64_t resident = field(status, count == 1 ? "\nVmHWM:" : "\nVmRSS:");
    /* Page tables are not resident memory, but a program can make gigabytes of them. */
    int64_t tables = field(status, "\nVmPTE:");
    usage.memory_kb += MAX(resident, tables);
    usage.threads += field(status, "\nThreads:");
  }
  usage.processes = count;
  if (child->spec->max_processes && count > 1 && usage.memory_kb > child->spec->memory_kb) {
    usage.memory_kb = shared_out_kb(pids, count);
  }
  return usage;
}
