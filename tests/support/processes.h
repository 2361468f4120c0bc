// Watching other processes come and go.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <fstream>
#include <string>
#include <thread>

namespace warpglass::testing {

template <class Condition>
bool eventually(const Condition& holds) {
  for (int tries = 0; tries < 3000 && !holds(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return holds();
}

inline bool isRunning(pid_t process) {
  std::string number, name, state;
  return std::ifstream("/proc/" + std::to_string(process) + "/stat") >> number >> name >> state && state != "Z";
}

inline bool ends(pid_t process) {
  return eventually([=] { return !isRunning(process); });
}

}  // namespace warpglass::testing
