/* Each child's own folder. Its name cannot be guessed, since Landlock does not keep a program from `stat`. */
#include "supervisor.h"
#include <dirent.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/statvfs.h>
#include <time.h>

const char *scratch_root;
static const char prefix[] = "tiltyard-run-";
enum { MAX_DEPTH = 48, BLOCK = 4096, FOLDER = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };
static const int64_t too_much = INT64_MAX >> 24;

void make_scratch(struct child *child) {
  unsigned long long random[2];
  char path[PATH_MAX];
  if (getrandom(random, sizeof random, 0) < 0) fail("cannot get a random name");
  snprintf(path, sizeof path, "%s/%s%016llx%016llx", scratch_root, prefix, random[0], random[1]);
  if (mkdir(path, 0700)) fail("cannot make a scratch folder");
  strcpy(child->scratch, path);
  /* The lock shows that the folder is in use, and the time 0 that nothing has been put in it. */
  child->scratch_lock = open(path, FOLDER);
  flock(child->scratch_lock, LOCK_SH);
  futimens(child->scratch_lock, (struct timespec[]){{0, UTIME_OMIT}, {0, 0}});
}

static struct dirent *next_entry(DIR *folder) {
  struct dirent *entry;
  do entry = folder ? readdir(folder) : NULL;
  while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")));
  return entry;
}

static int64_t size_of(int parent, const char *name, int depth) {
  struct stat file;
  if (fstatat(parent, name, &file, depth ? AT_SYMLINK_NOFOLLOW : 0)) return errno == EACCES ? too_much : 0;
  if (!S_ISDIR(file.st_mode)) return MAX(file.st_size, BLOCK);
  int fd = openat(parent, name, depth ? FOLDER : FOLDER & ~O_NOFOLLOW);
  /* What cannot be measured counts as too much. */
  if (fd < 0) return errno == EACCES ? too_much : 0;
  DIR *folder = fdopendir(fd);
  int64_t size = depth == MAX_DEPTH ? too_much : depth ? BLOCK : 0;
  for (struct dirent *entry; size < too_much && (entry = next_entry(folder));) {
    size += size_of(fd, entry->d_name, depth + 1);
  }
  closedir(folder);
  return size;
}

/* Deleted files take room for as long as they are open or mapped. The size of one that is only mapped is not told. */
static int64_t size_of_deleted(const struct child *child) {
  ino_t seen[MAX_FILES];
  int count = 0;
  int64_t size = 0;
  struct stat file;
  DIR *fds = fdopendir(openat(child->proc, "fd", FOLDER));
  for (struct dirent *entry; count < MAX_FILES && (entry = next_entry(fds));) {
    if (fstatat(dirfd(fds), entry->d_name, &file, 0) || !S_ISREG(file.st_mode) || file.st_nlink) continue;
    seen[count++] = file.st_ino;
    size += file.st_size;
  }
  if (fds) closedir(fds);

  FILE *maps = fdopen(openat(child->proc, "maps", O_RDONLY | O_CLOEXEC), "r");
  char line[PATH_MAX];
  unsigned long long inode;
  while (maps && count < MAX_FILES && fgets(line, sizeof line, maps)) {
    if (!strstr(line, prefix) || !strstr(line, " (deleted)")) continue;
    if (sscanf(line, "%*s %*s %*s %*s %llu", &inode) != 1) continue;
    bool counted = false;
    for (int index = 0; index < count; index++) counted |= seen[index] == inode;
    if (counted) continue;
    seen[count++] = inode;
    size += child->spec->disk_bytes / 2;
  }
  if (maps) fclose(maps);
  return size;
}

static bool is_untouched(const struct child *child) {
  struct stat folder;
  return !fstat(child->scratch_lock, &folder) && folder.st_mtime == 0;
}

static bool is_full(const char *path) {
  struct statvfs disk;
  return !statvfs(path, &disk) && disk.f_blocks && (geteuid() ? disk.f_bavail : disk.f_bfree) < 4;
}

bool lacked_room(const struct child *child) {
  bool full = !is_untouched(child) && is_full(child->scratch);
  for (char **path = child->spec->writable; *path; path++) full |= is_full(*path);
  return full;
}

int64_t disk_used(const struct child *child) {
  if (is_untouched(child) && !*child->spec->writable) return 0;
  int64_t size = size_of(AT_FDCWD, child->scratch, 0);
  for (char **path = child->spec->writable; *path; path++) size += size_of(AT_FDCWD, *path, 0);
  return child->pid && !child->ended ? size + size_of_deleted(child) : size;
}

/* Empties a folder. What lies too deep moves up into `top`, for another pass. Returns whether anything gave way. */
static bool empty(int top, int parent, const char *name, int depth) {
  static unsigned lifted;
  DIR *folder = fdopendir(openat(parent, name, FOLDER));
  bool progress = false;
  for (struct dirent *entry; (entry = next_entry(folder));) {
    int fd = dirfd(folder);
    if (!unlinkat(fd, entry->d_name, 0)) progress = true;
    else if (errno != EISDIR || fchmodat(fd, entry->d_name, 0700, 0)) continue;
    else if (depth < MAX_DEPTH) {
      progress |= empty(top, fd, entry->d_name, depth + 1);
      progress |= !unlinkat(fd, entry->d_name, AT_REMOVEDIR);
    } else {
      char shallow[32];
      snprintf(shallow, sizeof shallow, "lifted-%u", lifted++);
      progress |= !renameat(fd, entry->d_name, top, shallow);
    }
  }
  if (folder) closedir(folder);
  return progress;
}

static void remove_folder(const char *path, int fd) {
  while (rmdir(path) && errno == ENOTEMPTY && empty(fd, fd, ".", 0)) continue;
}

void remove_scratch(struct child *child) {
  if (*child->scratch) remove_folder(child->scratch, child->scratch_lock);
  close_fd(&child->scratch_lock);
}

/* Removes what a supervisor left when it was killed outright, or the power failed. */
void sweep_scratch(void) {
  DIR *root = opendir(scratch_root);
  for (struct dirent *entry; (entry = next_entry(root));) {
    if (strncmp(entry->d_name, prefix, strlen(prefix))) continue;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", scratch_root, entry->d_name);
    struct stat folder;
    int fd = open(path, FOLDER);
    /* A new folder is not locked yet, and its time is not 0 yet. */
    bool old = !fstat(fd, &folder) && folder.st_uid == getuid() && folder.st_mtime < time(NULL) - 60;
    if (old && !flock(fd, LOCK_EX | LOCK_NB)) remove_folder(path, fd);
    close_fd(&fd);
  }
  if (root) closedir(root);
}
