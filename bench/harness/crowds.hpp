// The rows that time a frame of a dynamic tree, for graze and for its peers.
#pragma once

#include <memory>
#include <vector>

#include "figure.hpp"
#include "row.hpp"

namespace bench {

/// Boxes where they start, a step from there, and anywhere else.
struct crowd_frames {
  std::vector<figure> start, stepped, jumped;
};

enum class crowd_job : unsigned char { step, jump, pairs, pairs_between, pairs_within };

inline constexpr double crowd_margin = 0.5;

using crowd_contender = entry (*)(crowd_job, const crowd_frames&);

inline std::vector<crowd_contender>& crowd_peers() {
  static std::vector<crowd_contender> all;
  return all;
}

/// A `Tree` is made from its own boxes, which come from `convert`, and from the margin that it will
/// be asked about. It can `move_to` others, and count its pairs.
template <class Tree>
entry crowd_entry(const char* name, crowd_job job, const crowd_frames& frames) {
  const auto start = each_of(frames.start, Tree::convert);
  const auto end = each_of(job == crowd_job::step ? frames.stepped : frames.jumped, Tree::convert);
  const auto own = std::make_shared<Tree>(start, job == crowd_job::pairs_within ? crowd_margin : 0);
  if (job == crowd_job::step || job == crowd_job::jump) {
    return timed(name, std::vector{end, start},
                 [own](const auto& boxes) { return own->move_to(boxes), answer{}; });
  }
  const auto other = job == crowd_job::pairs_between ? std::make_shared<Tree>(end, 0) : nullptr;
  return timed(name, std::vector{0}, [own, other](int) {
    return answer{true, static_cast<double>(other ? own->count_pairs(*other) : own->count_pairs())};
  });
}

}  // namespace bench
