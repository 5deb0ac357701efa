/*
 * The floors that the judge is held against: no rules, limits, isolation or record, and all on one core. Each prints
 * its own time in milliseconds.
 *
 *   floor judge AGENTS PROGRAM...   answers each question of that many copies, in turn
 *   floor spawn TIMES PROGRAM...    starts the program and waits for it, that many times
 *   floor pair INTERACTOR PROGRAM...   joins the two by pipes
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void start(char **argv, int input, int output) {
  if (vfork()) return;
  dup2(input, 0);
  dup2(output, 1);
  execv(argv[0], argv);
  _exit(127);
}

static void make_pipes(int *to, int *from) {
  if (pipe2(to, O_CLOEXEC) || pipe2(from, O_CLOEXEC)) exit(1);
}

static void judge(int agents, char **argv) {
  static char line[1 << 16];
  int to[50][2], from[50][2];
  for (int id = 0; id < agents; id++) {
    make_pipes(to[id], from[id]);
    start(argv, to[id][0], from[id][1]);
    if (agents > 1) dprintf(to[id][1], "101 %d %d 256\n", agents, id);
  }
  for (int id = 0; read(from[id][0], line, sizeof line) > 0 && *line == '?'; id = (id + 1) % agents) {
    if (write(to[id][1], "0\n", 2) != 2) exit(1);
  }
}

static void pair(char *interactor, char **argv) {
  int to[2], from[2];
  make_pipes(to, from);
  start(argv, to[0], from[1]);
  start((char *[]){interactor, NULL}, from[0], to[1]);
}

static void wait_for_all(void) {
  for (int status; wait(&status) > 0;) {
    if (status) exit(1);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  if (argc < 4 || sched_setaffinity(0, sizeof core, &core)) return 2;
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  double began = now();
  if (!strcmp(argv[1], "judge")) judge(atoi(argv[2]), argv + 3);
  if (!strcmp(argv[1], "pair")) pair(argv[2], argv + 3);
  for (int left = strcmp(argv[1], "spawn") ? 0 : atoi(argv[2]); left > 0; left--) {
    start(argv + 3, 0, nowhere);
    wait_for_all();
  }
  wait_for_all();
  printf("%f\n", now() - began);
}
