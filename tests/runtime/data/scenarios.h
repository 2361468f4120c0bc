// One program holds many scenarios, so that it is compiled once. Its first argument names the one to run.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Scenario {
  const char* name;
  void (*run)();
  Scenario* next;
};
static Scenario* scenarios = nullptr;

#define SCENARIO(name)                                      \
  static void name();                                       \
  static Scenario name##Scenario{#name, name, scenarios};   \
  static Scenario* name##Last = scenarios = &name##Scenario; \
  static void name()

#define CHECK(condition) \
  if (!(condition)) printf("line %d: %s is false\n", __LINE__, #condition), exit(3)

int main(int, char** words) {
  for (Scenario* scenario = scenarios; scenario; scenario = scenario->next) {
    if (strcmp(scenario->name, words[1]) == 0) return scenario->run(), 0;
  }
  return 4;
}
