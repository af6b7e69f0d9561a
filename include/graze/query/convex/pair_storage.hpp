#pragma once

#include <graze/query/convex/deferred.hpp>
#include <graze/query/convex/enclosed_pair.hpp>
#include <graze/query/convex/unit.hpp>

#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail {

/// Bounded, straight, and given by its vertices.
template <Scalar S, Dimension D>
constexpr bool can_enclose(const core<S, D>& shape) {
  return shape.kind <= layout::axis && shape.direction_count == 0 && shape.twin == nullptr &&
         shape.curves == nullptr;
}

template <Scalar S, Dimension D>
constexpr bool can_enclose(const core_pair<S, D>& cores) {
  return !std::is_constant_evaluated() && can_enclose(*cores.a) && can_enclose(*cores.b) &&
         !cores.drawn_out && !cores.inside_out && !cores.exact_only &&
         number::overflow_is_infinite();
}

/// Holds a prepared pair, if the scalar, the cores and the range of their sizes allow one.
template <Scalar S, Dimension D>
class pair_storage {
 public:
  constexpr pair_storage(const core_pair<S, D>&, bool) {}
  constexpr prepared_pair<S, D>* get() { return nullptr; }
};

template <Enclosable S, Dimension D>
class pair_storage<S, D> {
 public:
  constexpr pair_storage(const core_pair<S, D>& cores, bool is_cast) {
    if (!can_enclose(cores)) return;
    if (const double span = span_squared(cores, is_cast); span < 0x1p899)
      pair_.emplace(cores, enclosing_lifter<number::coarse, S>::fitting(span).power());
  }

  constexpr prepared_pair<S, D>* get() { return pair_.get(); }

 private:
  deferred<prepared_pair<S, D>> pair_;
};

}  // namespace GRAZE_PER_TARGET::detail

GRAZE_PRECISE_END
