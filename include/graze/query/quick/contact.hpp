#pragma once

#include <graze/query/quick/boxes.hpp>
#include <graze/query/quick/expand.hpp>
#include <graze/query/quick/gauge.hpp>
#include <graze/query/quick/nearest.hpp>
#include <graze/query/results/contact.hpp>

#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::quick {

template <std::size_t N>
struct way {
  bool is_apart = false;
  /// Neither is set for a pair in doubt.
  std::optional<finding<N>> out{};
};

template <Scalar S, Dimension D>
way<D::size> find_way(sketch<S, D>& pair) {
  if constexpr (D::size == 3) {
    if (pair[0].is_box() && pair[1].is_box()) {
      if (auto found = between_boxes(pair)) return {false, found};
    }
  }
  const auto closed = close_in(pair, {.apart = true, .overlapping = false});
  if (closed.sign > 0) return {true};
  if (closed.held.is_full()) return {false, nearest_facet(pair, closed.held)};
  const auto found = nearest_feature(pair, closed.held);
  const int clearance = found ? clearance_of(*found, pair.reach) : 0;
  return {clearance > 0, clearance < 0 ? found : std::nullopt};
}

template <Quick S, Dimension D>
GRAZE_NOINLINE way<D::size> find_way(const core_pair<S, D>& cores) {
  if (!is_readable(cores)) return {};
  sketch<S, D> pair{cores};
  return find_way(pair);
}

/// A way out in `fine` numbers.
template <Quick S, Dimension D>
struct measured_way {
  gauge<S, D> pair;
  flat<fine, D::size> plane;
  foot<fine, D::size> at;
  doubts off;

  measured_way(const core_pair<S, D>& cores, const finding<D::size>& found)
      : pair(cores, found.lever.span()),
        plane(pair.flat_of(found.face)),
        at(plane.foot_of({}, found.normal)),
        off(found.lever.given(fine_error)) {}

  S depth() { return pair.length(pair.reach() - at.gap, off.level); }
  vec<S, D> normal() { return pair.round.heading(at.normal, off.normal + fine_error); }
  anchor<S, D> witness(int side) { return pair.anchor_on(side, plane, at, off.place); }
};

/// Unless the shapes are apart, `out` becomes `measure(way, sketch, finding)`. False, with `out`
/// empty, if either is in doubt.
template <Quick S, Dimension D, class Answer, class Measure>
GRAZE_NOINLINE bool measure_way(const core_pair<S, D>& cores, std::optional<Answer>& out,
                                const Measure& measure) {
  if (!is_readable(cores)) return false;
  sketch<S, D> pair{cores};
  const auto found = find_way(pair);
  if (!found.out) return found.is_apart;
  measured_way<S, D> way{cores, *found.out};
  out.emplace(made_by{[&] { return measure(way, pair, *found.out); }});
  if (way.pair.round.doubt) out.reset();
  return !way.pair.round.doubt;
}

template <Quick S, Dimension D>
bool separation(const core_pair<S, D>& cores, std::optional<parting<S, D>>& out) {
  return measure_way(cores, out, [](auto& way, const auto&...) {
    return parting<S, D>{way.depth(), false, way.normal()};
  });
}

template <QuickAnchors S, Dimension D>
bool contact(const core_pair<S, D>& cores, std::optional<contact_point<S, D>>& out) {
  return measure_way(cores, out, [](auto& way, const auto&...) {
    return contact_point<S, D>{way.depth(), false, way.normal(), way.witness(0), way.witness(1)};
  });
}

}  // namespace GRAZE_PER_TARGET::detail::quick

GRAZE_PRECISE_END
