// Preloaded into shark, this makes a local disk behave as some network file systems do. The variable
// ODDITY says how.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int is(const char *oddity) {
  const char *chosen = getenv("ODDITY");
  return chosen && strcmp(chosen, oddity) == 0;
}

int flock(int file, int operation) {
  if (is("locks-always-succeed")) return 0;
  if (is("no-locks")) return errno = ENOSYS, -1;
  return ((int (*)(int, int))dlsym(RTLD_NEXT, "flock"))(file, operation);
}

// A full quota shows only now, and what was written is lost.
int close(int file) {
  struct stat status;
  int fails = is("close-fails") && (fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY &&
              fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
              ftruncate(file, 0) == 0;
  int result = ((int (*)(int))dlsym(RTLD_NEXT, "close"))(file);
  return fails ? (errno = EDQUOT, -1) : result;
}

ssize_t read(int file, void *buffer, size_t length) {
  if (is("short-reads") && length > 7) length = 7;
  return ((ssize_t(*)(int, void *, size_t))dlsym(RTLD_NEXT, "read"))(file, buffer, length);
}
