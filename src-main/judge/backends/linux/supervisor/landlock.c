/* Which files a program may reach. The constants are spelled out, so that older kernel headers build this too. */
#include "supervisor.h"

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  MAKE_CHAR = 1 << 6,
  MAKE_SOCK = 1 << 9,
  MAKE_BLOCK = 1 << 11,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  IOCTL_DEV = 1 << 15,
  READ = READ_FILE | READ_DIR,
  OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};

static const char *const system_programs[] = {
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share", "/usr/include",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/share",
    "/usr/local/include", "/nix/store",
};

/* What runtimes look at as they start. None of it tells of other processes. */
static const char *const system_facts[] = {
    "/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf", "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
};

int landlock_version(void) {
  long version = syscall(CREATE_RULESET, NULL, 0, 1);
  return MAX(version, 0);
}

static uint64_t known_rights(void) {
  int version = features.landlock;
  return (REFER - 1) | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0) | (version >= 5 ? IOCTL_DEV : 0);
}

static void allow_fd(int ruleset, int fd, uint64_t rights) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
  } rule = {rights & known_rights(), fd};
  if (syscall(ADD_RULE, ruleset, 1, &rule, 0) == 0) return;
  /* It is not a folder. */
  rule.rights &= OF_FILES;
  syscall(ADD_RULE, ruleset, 1, &rule, 0);
}

static void allow(int ruleset, const char *path, uint64_t rights) {
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd < 0) return;
  allow_fd(ruleset, fd, rights);
  close(fd);
}

bool confine_files(const struct child *child) {
  const struct spec *spec = child->spec;
  /* Files; binding and connecting over TCP; signals and abstract sockets that lead out of the sandbox. */
  uint64_t handled[] = {known_rights(), features.landlock >= 4 ? 3 : 0, features.landlock >= 6 ? 3 : 0};
  int ruleset = syscall(CREATE_RULESET, handled, sizeof handled, 0);
  if (ruleset < 0) return false;

  for (size_t index = 0; index < COUNT(system_programs); index++) {
    allow(ruleset, system_programs[index], READ | EXECUTE);
  }
  for (size_t index = 0; index < COUNT(system_facts); index++) allow(ruleset, system_facts[index], READ);
  allow(ruleset, "/dev/null", READ_FILE | WRITE_FILE | TRUNCATE);
  /* For programs that open /dev/stdin. */
  if (spec->input) allow_fd(ruleset, 0, READ_FILE);
  for (char **path = spec->readable; *path; path++) allow(ruleset, *path, READ | EXECUTE);
  uint64_t owned = ~(uint64_t)(MAKE_CHAR | MAKE_BLOCK | MAKE_SOCK | IOCTL_DEV | (spec->may_fork ? 0 : EXECUTE));
  for (char **path = spec->writable; *path; path++) allow(ruleset, *path, owned);
  allow(ruleset, child->scratch, owned);
  return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
