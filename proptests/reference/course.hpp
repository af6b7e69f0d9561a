// One shape moving toward another, as the reference sees it.
#pragma once

#include "reference/region.hpp"

#include <optional>

namespace graze::harness {

struct course {
  region mover;
  coords motion;
  region target;
  /// Meeting is penetrating.
  bool strict = false;
  /// A ray has none.
  std::optional<exact> end = 1;

  /// Whether they meet at any t from `from` to `to`, or to the end if that comes first.
  [[nodiscard]] bool meets(const exact& from, std::optional<exact> to) const;
  [[nodiscard]] bool meets_at(const exact& t) const { return meets(t, t); }
};

}  // namespace graze::harness
