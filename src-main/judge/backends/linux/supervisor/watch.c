/*
 * The limits, checked at every tick. A child's wall time is its CPU time plus the time that it slept while it was
 * waited for, so neither a wait for a core nor a wait for its turn counts. It is idle when it and its peer are both
 * blocked on empty pipes, and neither has moved for some ticks. Time in which the supervisor itself stood still
 * counts for nothing.
 */
#include "supervisor.h"
#include <sys/wait.h>

static const micros idle_after = 50 * MS;
/* A runtime's housekeeping takes less CPU than this in that time. */
static const micros stirring = 2 * MS;
/* The stretch before the wall limit that shows whether a child was still at work. */
static const micros last_stretch = 500 * MS;
/* A tick that is this late was held up by a pause that sent no signal, as of a container or a virtual machine. */
static const micros longest_gap = 1000 * MS;
/* How long after the supervisor its children may be continued. */
static const micros waking = 5000 * MS;

static micros last_tick, awake_by;
/* Since when nothing has moved, and how things stood then. */
static struct {
  const struct child *child;
  micros since, cpu, peer_cpu;
} stall;
/* How a napping tool stood when bytes last passed, and how often it has woken since. */
static struct {
  int64_t carried;
  micros slept, awake;
  int wakings;
} hush;

static bool was_continued(void) {
  sigset_t continued;
  sigemptyset(&continued);
  sigaddset(&continued, SIGCONT);
  return sigtimedwait(&continued, NULL, &(struct timespec){0}) == SIGCONT;
}

void begin_watch(void) {
  was_continued();
  awake_by = 0;
  last_tick = now();
  stall.child = NULL;
  hush.carried = -1;
}

static bool fills_disk(struct child *child) {
  micros start = now();
  bool full = disk_used(child) - child->disk_before > child->spec->disk_bytes;
  /* Writing takes CPU time, so a child that takes none needs no look. Large folders are looked at less often. */
  micros cost = now() - start;
  child->disk_due_cpu = child->cpu + MIN(20 * cost, 500 * MS);
  return full;
}

/* None of these grows without CPU time. */
static bool may_have_grown(const struct child *child) { return child->cpu - child->checked_cpu >= MS || is_tree(child); }

/* Its memory, threads, processes and files. */
void check_holdings(struct child *child) {
  const struct spec *spec = child->spec;
  if (!may_have_grown(child)) return;
  child->checked_cpu = child->cpu;
  struct usage usage = usage_of(child);
  /* Between a vfork and its exec, two processes show the same memory. */
  int64_t memory_kb = is_tree(child) ? MIN(usage.memory_kb, child->last_memory_kb) : usage.memory_kb;
  child->last_memory_kb = usage.memory_kb;
  child->memory_kb = MAX(child->memory_kb, memory_kb);
  if (child->memory_kb > spec->memory_kb) return stop_child(child, "memory");
  if (usage.threads > MAX_THREADS) return stop_child(child, "threads");
  if (spec->max_processes && usage.processes > spec->max_processes) return stop_child(child, "processes");
  if (child->cpu >= child->disk_due_cpu && fills_disk(child)) return stop_child(child, "disk");
}

static void check_usage(struct child *child) {
  const struct spec *spec = child->spec;
  if (spec->metered) return meter(child);
  micros time = now(), cpu = cpu_of(child);
  child->cpu = MAX(child->cpu, cpu);
  if (child->cpu > spec->cpu_stop) return stop_child(child, "cpu");
  if (!may_have_grown(child)) return;
  int pending = run.mode == PLAY ? unread(child->output) : 0;
  check_holdings(child);
  if (child->stopped || child->cpu > spec->cpu_limit) return;
  child->sound_at = time;
  child->sound_unread = pending;
}

void check_final_usage(struct child *child) {
  /* It may have gone idle in the grace past its CPU limit. */
  bool overran = !child->spec->metered && child->cpu > child->spec->cpu_limit;
  if (child->exceeded && !overran) return;
  bool file_too_large = WIFSIGNALED(child->status) && WTERMSIG(child->status) == SIGXFSZ;
  if (child->memory_kb > child->spec->memory_kb) child->exceeded = "memory";
  else if (overran) child->exceeded = "cpu";
  else if (file_too_large || fills_disk(child)) child->exceeded = "disk";
  else if (lacked_room(child)) strcpy(child->start_error, "full");
}

/* The child is asleep now. It was so for the part of the last tick in which neither it nor its peer was awake. */
static void charge_sleep(struct child *child, micros awake, micros time) {
  micros asleep = time - child->rested_at - (awake - child->rested_awake);
  child->rested_at = time;
  child->rested_awake = awake;
  child->slept += MAX(0, MIN(asleep, time - last_tick));

  micros left = wall_limit_of(child) - child->cpu - child->slept;
  if (left > last_stretch) child->late_cpu = child->cpu;
  if (left < 0 && is_held_back(child)) stop_child(child, "output");
  else if (left < 0) stop_child(child, child->cpu - child->late_cpu > last_stretch / 10 ? "wall" : "asleep");
}

/* Both are blocked on their input. The child is idle if that lasts, with no more than housekeeping on either side. */
static void check_stall(struct child *child, micros peer_cpu, micros time) {
  if (stall.child != child || child->cpu - stall.cpu > stirring || peer_cpu - stall.peer_cpu > stirring) {
    stall = (typeof(stall)){child, time, child->cpu, peer_cpu};
  } else if (time - stall.since >= idle_after) {
    stop_child(child, "idle");
  }
}

/* Whether the judge has slept since the last tick, and in a team, whose turn it is has been heard anew since then. */
static bool judge_is_stuck(struct activity judge) {
  static micros awake;
  static unsigned turns_heard;
  if (!judge.running && judge.awake == awake) return run.count == 1 || run.turns_heard - turns_heard >= 2;
  awake = judge.running ? -1 : judge.awake;
  turns_heard = run.turns_heard;
  return false;
}

static void watch_play(micros time) {
  struct child *child = &run.children[run.turn];
  struct activity judge = judge_activity();
  bool stuck = judge_is_stuck(judge);
  if (!stuck) stall.child = NULL;
  if (judge.running || child->ended || child->stopped) return;
  if (child->held) {
    if (stuck && !unread(child->output)) stop_child(child, "cpu");
    return;
  }
  struct activity own = activity_of(child);
  if (own.running) return;
  if (stuck && own.reading && !unread(child->output)) check_stall(child, 0, time);
  else stall.child = NULL;
  /* One that only waits for its answer is not the one that holds up the game. */
  /* In a match the news of whose turn it is may be old, and the judge be waiting for a rival. */
  bool awaited = !child->spec->metered || (run.turn_first_heard <= last_tick && run.turn_last_heard > last_tick);
  if (stuck || (awaited && !own.reading)) charge_sleep(child, own.awake + judge.awake, time);
}

static void watch_command(micros time) {
  struct activity own = activity_of(run.children);
  if (!own.running) charge_sleep(run.children, own.awake, time);
}

static void watch_relay(micros time) {
  struct child *sides = run.children;
  struct activity seen[2] = {{0}};
  for (int side = 0; side < 2; side++) {
    if (!sides[side].ended) seen[side] = activity_of(&sides[side]);
    if (seen[side].running || (unread(sides[side].drain) && !is_held_back(&sides[side]))) return;
  }
  /* The interactor counts as right, so where each waits for the other, the program is the idle one. */
  bool deadlock = seen[0].reading && seen[1].reading && sides[0].feed >= 0 && sides[1].feed >= 0;
  static int64_t carried;
  if (deadlock && carried == sides[0].output_total + sides[1].output_total) check_stall(sides, sides[1].cpu, time);
  else stall.child = NULL;
  carried = sides[0].output_total + sides[1].output_total;
  for (int side = 0; side < 2; side++) {
    bool waits_for_peer = seen[side].reading && !sides[!side].ended && !(deadlock && side == 0);
    if (!sides[side].ended && !waits_for_peer) charge_sleep(&sides[side], seen[0].awake + seen[1].awake, time);
  }
}

/*
 * A tool that wakes by itself is left to its own clock. But it may only poll, and if it slept to its own limit, a player
 * could void a match by falling silent. One long sleep, as to let the players start, is no polling.
 */
static void check_silence(struct child *tool, micros awake) {
  if (hush.carried != host_carried()) hush = (typeof(hush)){host_carried(), tool->slept, awake, 0};
  hush.wakings += awake != hush.awake;
  hush.awake = awake;
  micros silence = tool->slept - hush.slept;
  struct child *program = silence > last_stretch ? host_waits_for() : NULL;
  if (!program || !(program->asked_at || program->spec->suspect)) return;
  bool polls = hush.wakings > 2;
  if (silence < wall_limit_of(tool) / 4 && !(polls && silence >= wall_limit_of(program))) return;
  stop_child(program, "idle");
  /* The wait was not the tool's fault, and it may have to last through one for each seat. */
  tool->slept = hush.slept;
}

static void watch_host(micros time) {
  struct child *tool = &run.children[run.count - 1];
  struct activity seen[MAX_SEATS + 1] = {{0}};
  micros awake = 0;
  for (int id = 0; id < run.count; id++) {
    if (run.children[id].pid && !run.children[id].ended) seen[id] = activity_of(&run.children[id]);
    if (seen[id].running) return (void)(stall.child = NULL);
    awake += seen[id].awake;
  }
  bool all_read = true;
  for (struct child *program = run.children; program < tool; program++) {
    if (!program->pid || program->ended || seen[program - run.children].reading) continue;
    all_read = false;
    charge_sleep(program, awake, time);
  }
  /* A tool that will not wake by itself counts as right, as an interactor does. */
  const struct activity *own = &seen[run.count - 1];
  struct child *idle = all_read && !tool->ended && !own->napping && !own->halted ? host_waits_for() : NULL;
  static int64_t carried;
  if (idle && carried == host_carried()) check_stall(idle, tool->cpu, time);
  else stall.child = NULL;
  if (run.count > 2 && all_read && own->napping) check_silence(tool, own->awake);
  carried = host_carried();
  if (idle || (all_read && !tool->ended)) charge_sleep(idle ? idle : tool, awake, time);
}

static bool any_halted(void) {
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    if (child->pid && !child->ended && !child->held && activity_of(child).halted) return true;
  }
  return false;
}

/* Takes the time since the last tick off every clock, if there was a pause in it. Returns whether there was. */
static bool skip_pause(micros time) {
  if (was_continued() || time - last_tick > longest_gap) awake_by = (time = now()) + waking;
  else if (time > awake_by || !any_halted()) return awake_by = 0, false;
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    if (child->ended || !child->pid) continue;
    child->paused += time - last_tick;
    child->rested_at += time - last_tick;
  }
  stall.child = NULL;
  last_tick = time;
  return true;
}

void watch(void) {
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    if (child->pid && !child->ended && !child->stopped) check_usage(child);
  }
  micros time = now();
  if (skip_pause(time)) return;
  /* The time of a process that nobody waits for is lost, so a tree has a bound in real time too. */
  for (struct child *child = run.children; child < run.children + run.count; child++) {
    bool overdue = time - child->started_at - child->paused > 20 * wall_limit_of(child);
    if (overdue && child->pid && is_tree(child) && !child->ended) stop_child(child, "wall");
  }
  static void (*const watchers[])(micros) = {
      [PLAY] = watch_play, [COMMAND] = watch_command, [RELAY] = watch_relay, [HOST] = watch_host};
  if (!all_ended()) watchers[run.mode](time);
  last_tick = time;
}
