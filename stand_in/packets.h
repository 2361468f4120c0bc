// A packet with one descriptor, through the door. Safe in a signal handler.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "wire.h"

namespace warpglass::wire {

class Packet {
 public:
  Knock knock;

  explicit Packet(const Knock& contents = {}) : knock(contents) {}
  Packet(const Packet&) = delete;
  Packet& operator=(const Packet&) = delete;

  bool send(int door, int descriptor) {
    cmsghdr* rights = CMSG_FIRSTHDR(&header_);
    rights->cmsg_len = CMSG_LEN(sizeof descriptor);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    return TEMP_FAILURE_RETRY(sendmsg(door, &header_, MSG_NOSIGNAL)) == sizeof knock;
  }

  /// Does not wait. Returns as recvmsg does; `descriptor` is -1 if none came.
  ssize_t receive(int door, int& descriptor) {
    // With room for no more than one, the system closes any others.
    header_.msg_controllen = CMSG_LEN(sizeof descriptor);
    const ssize_t bytes = TEMP_FAILURE_RETRY(recvmsg(door, &header_, MSG_CMSG_CLOEXEC | MSG_DONTWAIT));
    const cmsghdr* rights = bytes >= 0 ? CMSG_FIRSTHDR(&header_) : nullptr;
    descriptor = -1;
    if (rights && rights->cmsg_type == SCM_RIGHTS && rights->cmsg_len == CMSG_LEN(sizeof descriptor)) {
      std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
    }
    return bytes;
  }

 private:
  alignas(cmsghdr) char control_[CMSG_SPACE(sizeof(int))] = {};
  iovec body_{&knock, sizeof knock};
  msghdr header_{.msg_iov = &body_, .msg_iovlen = 1, .msg_control = control_, .msg_controllen = sizeof control_};
};

}  // namespace warpglass::wire
