// Misbehaves as its argument says. Each way is bounded, in case the limit that should end it fails to.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char** words) {
  const char* way = count > 1 ? words[1] : "";
  void* memory;
  cudaMalloc(&memory, 64);
  printf("%d\n", getpid());
  if (!strcmp(way, "crash")) *(volatile int*)0 = 1;
  if (!strcmp(way, "fail")) return 3;
  if (!strcmp(way, "print")) {
    for (int line = 0; line < 1000000; ++line) puts("on and on and on");
  }
  if (!strcmp(way, "fill")) {
    for (int piece = 0; piece < 256; ++piece) memset(malloc(1 << 20), 1, 1 << 20);
  }
  if (!strcmp(way, "fork") || !strcmp(way, "leave")) {
    for (int child = 0; child < (way[0] == 'f' ? 20 : 1); ++child) {
      const int id = fork();
      if (id == 0) {
        setsid();
        _exit(sleep(60));
      }
      printf("%d\n", id);
    }
    if (way[0] == 'l') return 0;
  }
  return sleep(60);
}
