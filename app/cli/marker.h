// Marking what students have handed in, several at a time.
#pragma once

#include <functional>
#include <span>

#include "cli/hand_ins.h"
#include "exercises/marking.h"

namespace warpglass::cli {

class Marker {
 public:
  /// Works out the answers. Throws a Refusal for a mistake in the exercise, and Stopped.
  Marker(const exercises::Exercise& exercise, bool confined, const Context& context);

  const exercises::Answers& answers() const { return answers_; }
  void checkSolution(const Context& context);

  exercises::Marks mark(const HandIn& student, const Context& context) { return mark(*engine_, student, context); }

  using OnMarked = std::function<void(std::size_t student, const exercises::Marks& marks)>;
  /// `onMarked` is called from several threads, in any order. What it or the marking throws stops all, and is thrown
  /// on.
  void markAll(std::span<const HandIn> students, std::size_t jobs, const std::stop_token& stop,
               const OnMarked& onMarked);

 private:
  exercises::Marks mark(Engine& engine, const HandIn& student, const Context& context) const;

  const exercises::Exercise& exercise_;
  bool confined_;
  std::unique_ptr<Engine> engine_;
  exercises::Answers answers_;
};

}  // namespace warpglass::cli
