/* The life of a run: its children are described, started, stopped, reaped and cleared away. */
#include "supervisor.h"
#include <sys/resource.h>
#include <sys/wait.h>

struct run run;
static struct spec specs[MAX_CHILDREN];
static const char *accepted_codes;

static void append(char ***list, char *item) {
  size_t length = 0;
  while (*list && (*list)[length]) length++;
  if (!(*list = realloc(*list, (length + 2) * sizeof item))) fail("cannot get memory");
  (*list)[length] = item;
  (*list)[length + 1] = NULL;
}

static void reset_spec(struct spec *spec) {
  char ***lists[] = {&spec->argv, &spec->env, &spec->readable, &spec->writable};
  for (size_t index = 0; index < COUNT(lists); index++) free(*lists[index]);
  *spec = (struct spec){0};
  for (size_t index = 0; index < COUNT(lists); index++) append(lists[index], NULL);
}

/* Each field is a letter, a value and a NUL. `+` begins a program, and says how many copies run. Returns how many there are. */
static int read_specs(char *fields, size_t size) {
  struct spec *spec = specs;
  int count = 0;
  for (char *field = fields; field < fields + size; field += strlen(field) + 1) {
    char *value = field + 1;
    switch (*field) {
    case '+':
      if (count == MAX_CHILDREN) fail("too many programs");
      reset_spec(spec = &specs[count++]);
      spec->copies = atoi(value);
      break;
    case 'a': append(&spec->argv, value); break;
    case 'e': append(&spec->env, value); break;
    case 'r': append(&spec->readable, value); break;
    case 'w': append(&spec->writable, value); break;
    case 'd': spec->cwd = value; break;
    case 'i': spec->input = value; break;
    case 'o': spec->output = value; break;
    case 'j': spec->stand_in = value; break;
    case '?': spec->suspect = true, spec->hangs_at = atoll(value); break;
    case 'C': spec->cpu_limit = atoll(value); break;
    case 'S': spec->cpu_stop = atoll(value); break;
    case 'T': spec->metered = run.mode == PLAY, spec->turn_cpu = atoll(value); break;
    case 'W': spec->wall_limit = atoll(value); break;
    case 'M': spec->memory_kb = atoll(value); break;
    case 'O': spec->output_bytes = atoll(value); break;
    case 'D': spec->disk_bytes = atoll(value); break;
    case 'F': spec->may_fork = true; break;
    case 'P': spec->max_processes = atoi(value); break;
    case 'E': spec->counts_errors = true; break;
    case 'A': accepted_codes = value; break;
    }
  }
  return count;
}

static int open_file(struct child *child, const char *path, int flags) {
  int fd = open(path, flags | O_CLOEXEC, 0600);
  if (fd < 0) snprintf(child->start_error, sizeof child->start_error, "%s: %s", path, strerror(errno));
  return fd;
}

bool is_command(const struct child *child) { return run.mode == COMMAND || (run.mode == HOST && !child->spec->stand_in); }

static void open_streams(struct child *child) {
  const struct spec *spec = child->spec;
  make_pipe(&child->errors, &child->errors_end);
  make_pipe(&child->drain, &child->output);
  fcntl(child->errors, F_SETFL, O_NONBLOCK);
  if (is_command(child)) child->input = open_file(child, spec->input ? spec->input : "/dev/null", O_RDONLY);
  else make_pipe(&child->input, &child->feed);
  if (run.mode == COMMAND || run.mode == HOST) {
    if (spec->output) child->sink = open_file(child, spec->output, O_WRONLY | O_CREAT | O_TRUNC);
    fcntl(child->drain, F_SETFL, O_NONBLOCK);
  }
  if (run.mode != PLAY) return;
  close_fd(&child->feed);
  close_fd(&child->drain);
}

static void add_child(const struct spec *spec) {
  if (run.count == MAX_CHILDREN) fail("too many processes");
  struct child *child = &run.children[run.count++];
  *child = (struct child){.spec = spec, .input = -1, .output = -1, .feed = -1, .drain = -1, .errors = -1,
                          .errors_end = -1, .setup = -1, .listener = -1, .proc = -1, .scratch_lock = -1, .sink = -1};
  open_streams(child);
  make_scratch(child);
}

void open_run(enum mode mode, bool record, char *fields, size_t size) {
  run.mode = mode;
  int programs = read_specs(fields, size);
  run.record = record;
  run.turn = 0;
  /* Pages that the file has are cheaper to write than new ones, so a few are kept. */
  if (ftruncate(bulk, 8 << 20) || lseek(bulk, 0, SEEK_SET)) fail("cannot clear the last run's output");
  run.count = 0;
  for (struct spec *spec = specs; spec < specs + programs; spec++) {
    for (int copy = 0; copy < spec->copies; copy++) add_child(spec);
  }
}

void start_run(void) {
  run.active = true;
  begin_watch();
  if (run.mode == RELAY) begin_relay(accepted_codes);
  if (run.mode == HOST) begin_host();
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    if (!child->spec->stand_in) start_child(child);
  }
}

void stop_child(struct child *child, const char *exceeded) {
  if (child->stopped) return;
  if (!child->exceeded) child->exceeded = exceeded;
  if (child->ended || !child->pid) return;
  child->stopped = true;
  /* Freeing its memory after the kill is not the program's own time. */
  micros cpu = cpu_of(child);
  child->cpu = MAX(child->cpu, cpu);
  kill(-child->pid, SIGKILL);
  kill(child->pid, SIGKILL);
}

static bool collect(struct child *child, pid_t which) {
  struct rusage usage;
  int status;
  pid_t pid;
  while ((pid = wait4(which, &status, 0, &usage)) < 0 && errno == EINTR) continue;
  if (pid < 0) return false;
  if (!child) return true;
  if (pid == child->pid) child->status = status;
  child->reaped_cpu += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL;
  child->reaped_cpu += usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  child->memory_kb = MAX(child->memory_kb, usage.ru_maxrss);
  return true;
}

/* The first process has died or is about to, and its group goes with it. */
static void end_child(struct child *child) {
  kill(-child->pid, SIGKILL);
  collect(child, child->pid);
  while (is_tree(child) && collect(child, -child->pid)) continue;
  child->ended = true;
  child->ended_at = now();
  if (!child->stopped) child->cpu = MAX(child->cpu, child->reaped_cpu);
  while (child->setup >= 0) take_setup(child);
  while (unread(child->errors)) take_errors(child);
  while (is_command(child) && unread(child->drain)) take_output(child);
  check_final_usage(child);
  /* Only now does the judge read the end of the output, so the report is ready when it asks. */
  close_fd(&child->output);
}

void reap(void) {
  for (;;) {
    siginfo_t dead = {0};
    if (waitid(P_ALL, 0, &dead, WEXITED | WNOHANG | WNOWAIT) || !dead.si_pid) return;
    pid_t group = getpgid(dead.si_pid);
    struct child *owner = NULL;
    for (struct child *child = run.children; child < run.children + run.count; child++) {
      if (!child->ended && (child->pid == dead.si_pid || child->pid == group)) owner = child;
    }
    if (owner && owner->pid == dead.si_pid) end_child(owner);
    else collect(owner, dead.si_pid);
  }
}

bool all_ended(void) {
  for (int id = 0; id < run.count; id++) {
    if (!run.children[id].ended) return false;
  }
  return true;
}

void stop_run(void) {
  reap();
  for (int id = 0; id < run.count; id++) stop_child(&run.children[id], NULL);
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    if (child->pid && !child->ended) end_child(child);
  }
}

void close_run(void) {
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    int *fds[] = {&child->input, &child->output, &child->feed, &child->drain, &child->errors,
                  &child->errors_end, &child->setup, &child->listener, &child->proc, &child->sink};
    for (size_t index = 0; index < COUNT(fds); index++) close_fd(fds[index]);
    free_capture(&child->error_text);
    remove_scratch(child);
  }
  run.count = 0;
  run.active = false;
}
