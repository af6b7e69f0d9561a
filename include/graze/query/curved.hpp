// Cylinders and cones in every query. A program that has one must include this.
#pragma once

#include <graze/query/curved/compare.hpp>
#include <graze/query/curved/extents.hpp>
#include <graze/shape/centered_curved.hpp>
#include <graze/shape/cone.hpp>
#include <graze/shape/cylinder.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

template <Scalar S>
struct curved_engine final : curved_queries<S, d3> {
  using V = vec<S, d3>;
  using piece = core<S, d3>;
  using pair = core_pair<S, d3>;
  using found = finding<S, d3>;

  static const curved_engine instance;

  /// The way to a twin counts as a sweep. Rounding may have bent the twin, so it is tested too.
  [[nodiscard]] bool meet(const pair& cores, bool strict) const override {
    if (cores.b->twin != nullptr) return meet({cores.b, cores.a}, strict);
    if (cores.a->twin == nullptr) return curved::pair_meets(cores, strict, false);
    piece start = *cores.a;
    const piece& end = *std::exchange(start.twin, nullptr);
    return curved::pair_meets<S>({&start, cores.b, {start.origin(), end.origin()}}, strict, true) ||
           (!sums_are_exact<S> && curved::pair_meets<S>({&end, cores.b}, strict, false));
  }

  [[nodiscard]] int depth_sign(const pair& cores, const S& extra) const override {
    curved::source<S> both{cores};
    both.extra = extra;
    return curved::depth_sign(both, false, -1);
  }

  [[nodiscard]] bool contains(const pair& cores) const override {
    const bool is_rounder = search<S>([&](auto lift) { return lift.sign(cores.reach(lift)) > 0; });
    if (cores.b->direction_count > 0 || !(is_rounder || core_is_solid(*cores.a))) return false;
    curved::source<S> both{cores};
    return curved::holds(both, curved::side_for(cores, 1));
  }

  [[nodiscard]] int reach_behind(const pair& cores, const facet& f, bool flipped) const override {
    curved::source<S> both{cores};
    return curved::reach_behind(both, f, flipped);
  }

  [[nodiscard]] measured<S> distance(const pair& cores, bool squared,
                                     rounding mode) const override {
    if (const auto gap = curved::measure_distance(cores, squared, mode, false)) return *gap;
    if (depth_sign(cores, S{0}) >= 0) return {};
    return *curved::measure_distance(cores, squared, mode, true);
  }

  [[nodiscard]] result<V> nearest_point(const pair& cores, int sign, int side) const override {
    return on_nearest<digits::single>(
        cores, sign, side, [&](const nearest_face<S, d3>& face) { return face.point_on(side); },
        as_point);
  }

  [[nodiscard]] result<anchor<S, d3>> nearest_anchor(const pair& cores, int sign,
                                                     int side) const override {
    return on_nearest<digits::twice>(
        cores, sign, side, [&](const nearest_face<S, d3>& face) { return face.anchor_on(side); },
        as_anchor);
  }

  [[nodiscard]] result<contact_point<S, d3>> contact(const found& depth,
                                                     bool witnesses) const override {
    return curved::contact_of(depth, witnesses);
  }

  [[nodiscard]] result<contact_manifold<S, d3>> manifold(const found& depth) const override {
    return curved::manifold_of(depth);
  }

  [[nodiscard]] std::optional<meeting> first_meeting(const pair& cores, bool strict,
                                                     bool bounded) const override {
    return curved::first_meeting_of(cores, strict, bounded);
  }

  [[nodiscard]] hit<S, d3> measure_hit(const found& time, bool with_point) const override {
    return curved::hit_of(time, with_point);
  }

  [[nodiscard]] V place_of(const found& time) const override { return curved::stop_of(time); }

  [[nodiscard]] std::optional<stretch<S>> stretch_of(const pair& cores, bool bounded,
                                                     const S& total) const override {
    return curved::passage_of(cores, bounded, total);
  }

  [[nodiscard]] int compare(const found& x, const found& y) const override {
    return curved::compare_findings(x, y);
  }

  [[nodiscard]] std::array<int, 3> slopes(const found& where,
                                          const piece& triangle) const override {
    return curved::slopes_of(where, triangle);
  }

  [[nodiscard]] S end_of(const piece& shape, std::size_t axis, bool low) const override {
    return curved::end_on_axis(shape, axis, low);
  }

  [[nodiscard]] measured<S> furthest_from(const piece& shape, const V& p) const override {
    return curved::furthest_from(shape, p);
  }

  [[nodiscard]] result<V> support(const piece& shape, const V& direction) const override {
    return curved::with_support<digits::single>(shape, direction, as_point);
  }

  [[nodiscard]] result<anchor<S, d3>> support_anchor(const piece& shape,
                                                     const V& direction) const override {
    return curved::with_support<digits::twice>(shape, direction, as_anchor);
  }

 private:
  using digits = curved::digits;

  static constexpr auto as_point = [](auto& read, const auto&... p) { return read.point(p...); };
  static constexpr auto as_anchor = [](auto& read, const auto&... p) {
    return read.anchor_on(p...);
  };

  /// Where a straight shape penetrates as far as the curved one's axis, they share a point of it.
  template <digits Needs, class Straight, class Finish>
  static auto on_nearest(const pair& cores, int sign, int side, const Straight& straight,
                         const Finish& finish) {
    if (sign > 0 && (cores.a->curves == nullptr || cores.b->curves == nullptr)) {
      std::array<piece, 2> bare{*cores.a, *cores.b};
      for (piece& shape : bare) {
        shape.solid = shape.solid && shape.curves == nullptr;
        shape.curves = nullptr;
        shape.radius = shape.margin = S{0};
      }
      if (nearest_face face{bare[0], bare[1]}; !face.apart) {
        face.apply_tie_rule();
        return straight(face);
      }
    }
    return curved::nearest_on<Needs>(cores, sign, side, finish);
  }
};

template <Scalar S>
constinit const curved_engine<S> curved_engine<S>::instance{};

}  // namespace GRAZE_PER_TARGET::detail
