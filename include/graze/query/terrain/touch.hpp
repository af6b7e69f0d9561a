// One piece that a body touches, and the ways out of it: its own shortest, or along a facet.
#pragma once

#include <graze/query/compound/bounds.hpp>
#include <graze/query/convex/contact.hpp>
#include <graze/query/terrain/piece_plane.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail {

/// A way out of a piece, which is the first of a pair.
template <Scalar S, Dimension D>
struct piece_separation {
  minimum_translation<S, D> exact;
  /// For a cylinder or cone, that of the point that stands in for it.
  contact_axis<S, D> axis;
  vec<S, D> normal;
  measured<S> depth;
  /// That of the depth before rounding.
  int sign = 0;
  /// The piece's facet, if the way is along its normal.
  std::optional<outward_facet> face{};
};

/// The triangle that stands for a facet's whole plane before a cylinder or cone.
template <Scalar S, Dimension D>
core<S, D> triangle_of(const core<S, D>& piece, const facet& f) {
  if (piece.vertex_count == 3 || !piece.stores_vertices()) return piece;
  core<S, D> out{layout::cloud, 3, piece.vertex(f.vertex), piece.vertex(f.first),
                 piece.vertex(f.second)};
  out.frames = piece.frames;
  out.frame_count = piece.frame_count;
  return out;
}

/// A way out, and the pair that it is for.
template <Scalar S, Dimension D>
struct pair_exit {
  const core<S, D>* piece;
  const core<S, D>* body;
  const piece_separation<S, D>* way;

  /// The piece as the way's `exact` knows it.
  [[nodiscard]] core<S, D> measured_piece() const {
    return way->exact.by_plane ? triangle_of(*piece, way->face->at) : *piece;
  }
};

/// The sign of the first depth less the second. Rounding keeps order, so only a tie needs more.
template <Scalar S, Dimension D>
GRAZE_NOINLINE int compare_depths(const pair_exit<S, D>& x, const pair_exit<S, D>& y) {
  if (const int order = compare(x.way->depth.value, y.way->depth.value); order != 0) return order;
  if (x.way->sign != y.way->sign) return x.way->sign > y.way->sign ? 1 : -1;
  if (x.way->sign == 0) return 0;
  const core<S, D> x_piece = x.measured_piece(), y_piece = y.measured_piece();
  const core_pair<S, D> first{&x_piece, x.body}, second{&y_piece, y.body};
  if (const auto* curves = curves_of(first, second))
    return curves->compare(x.way->exact.of(first), y.way->exact.of(second));
  return search<S>([&](auto lift) {
    const auto p = depth_of(lift, first, x.way->exact);
    const auto q = depth_of(lift, second, y.way->exact);
    return lift.sign(p.a * q.d - q.a * p.d, p.b * q.d, p.c, -(q.b * p.d), q.c);
  });
}

/// `use(contact_measure)` along a plane that bounds the piece. False if the body has no end there.
template <Scalar S, Dimension D, class Use>
bool with_plane_of(const core_pair<S, D>& cores, const contact_axis<S, D>& plane, const Use& use) {
  return with_measure(cores, [&](contact_measure<S, D>& measure) {
           measure.signs.in_filter([](auto& g) { return g.tabulate(), true; });
           return measure.adopt(plane) ? (use(measure), errc{}) : errc::unbounded;
         }) == errc{};
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE piece_separation<S, D> way_of(contact_measure<S, D>& measure,
                                             const vec<S, D>& preferred) {
  return {measure.way(preferred), measure.signs.axis(), measure_normal(measure.signs),
          measure.depth(), measure.sign};
}

/// The way along a plane that bounds the piece, for a straight pair.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<piece_separation<S, D>> way_along(const core_pair<S, D>& cores,
                                                               const contact_axis<S, D>& plane) {
  std::optional<piece_separation<S, D>> out;
  with_plane_of(cores, plane, [&](auto& measure) { out = way_of(measure, {}); });
  return out;
}

/// The way along a facet's normal, if there is one. A curved body finds only the nearer side.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<piece_separation<S, D>> way_along(const core_pair<S, D>& cores,
                                                               const outward_facet& face) {
  const core<S, D>& piece = *cores.a;
  if (cores.curves() == nullptr) {
    auto out = has_extent(piece, face.at) ? way_along(cores, face.axis<S, D>()) : std::nullopt;
    if (out) out->face = face;
    return out;
  }
  auto normal = facet_normal(piece, face.at);
  if (!normal || piece.curves != nullptr || piece.rounded() || piece.direction_count > 0)
    return std::nullopt;
  if (face.flipped) normal = reversed(*normal);
  const core<S, D> plane = triangle_of(piece, face.at);
  const int found = cores.curves()->reach_behind({cores.b, &piece}, face.at, face.flipped);
  const minimum_translation<S, D> exact{{.holds_target = true}, found, *normal, true};
  const auto way = measure_way<S, D>({&plane, cores.b}, exact);
  if (sign(rounded_dot(way.normal, *normal)) <= 0) return std::nullopt;
  return piece_separation<S, D>{
      exact, face.axis<S, D>(), *normal, {way.depth, way.saturated}, found, face};
}

/// The piece's facet that lies across the contact's normal, if it has one.
template <Scalar S, Dimension D>
std::optional<outward_facet> facet_across(contact_measure<S, D>& measure) {
  const patch& own = measure.sides[0].support;
  const auto& axis = measure.signs.axis();
  facet f = own.plane;
  if (own.kind == patch::form::none) {
    if (!axis.is_facet_of(0) || is_solid_box(measure.signs.shape(0))) return std::nullopt;
    f = {axis.base[0], axis.edges.front().to, axis.edges.back().to};
  } else if (own.is_vertex() || (D::size == 3 && own.is_segment())) {
    return std::nullopt;
  }
  return outward_facet{f, tilt_of(measure.signs, 0, f) < 0};
}

/// How a piece's own way stands in the union.
enum class standing : unsigned char {
  unknown,
  exposed,
  hidden,
  /// It leads out of a side that does not push.
  rear,
  /// Its feature on the body is hidden by another of the body's parts.
  hidden_in_body,
};

template <Scalar S, Dimension D>
struct touch {
  using V = vec<S, D>;
  static constexpr std::size_t none = ~std::size_t{0};

  core<S, D> piece;
  piece_source<S, D> source;
  piece_separation<S, D> own;
  /// What of the piece lies furthest along its own way.
  patch feature{};
  /// The same of the body, for a straight pair.
  patch far_feature{};
  /// For a cylinder or cone: a point that has the same feature and, to within rounding, normal.
  std::optional<V> stand_in{};
  /// Its way was found where the body is free, and counts for the sake of other pieces too.
  bool is_borrowed = false;

  standing state = standing::unknown;
  /// The deepest touch whose piece hides its own way.
  std::size_t hider = none;
  /// The shared plane that it gives its contact in, and its facet there.
  std::size_t plane = none;
  outward_facet face{};
  /// The plane counts for this piece's sake.
  bool founds = false;
  /// Another contact frees the body from this piece too.
  bool is_spare = false;

  [[nodiscard]] bool gives_own() const {
    return plane == none && !is_spare && state == standing::exposed;
  }
  [[nodiscard]] bool meets_facet() const {
    return !far_feature.is_vertex() && (D::size == 2 || !far_feature.is_segment());
  }
  [[nodiscard]] bool is_sided() const { return source.front || source.sides.winding != 0; }

  /// The facet that faces front, of a piece that has a winding.
  [[nodiscard]] outward_facet front_facet() const {
    return {{0, 1, 2}, (source.sides.winding > 0) == (D::size == 2)};
  }
};

/// `compare_depths` for own ways. Pieces that meet the body with an edge or vertex that they share
/// tie, which their features show sooner than their depths do.
template <Scalar S, Dimension D>
int compare_touches(const touch<S, D>& x, const touch<S, D>& y, const core<S, D>& body) {
  const bool is_one_contact =
      same_value(x.own.depth.value, y.own.depth.value) && same_value(x.own.normal, y.own.normal) &&
      x.own.sign == y.own.sign && x.far_feature.kind == patch::form::listed &&
      x.far_feature.count == y.far_feature.count &&
      std::ranges::all_of(x.far_feature.corners, [&](int i) { return y.far_feature.has(i); }) &&
      x.feature.count == y.feature.count && have_same_radius(x.piece, y.piece) &&
      has_corners_of(x.piece, x.feature, y.piece, &y.feature);
  return is_one_contact
             ? 0
             : compare_depths<S, D>({&x.piece, &body, &x.own}, {&y.piece, &body, &y.own});
}

/// For a straight pair. `found` stays empty if they are further apart than the margin.
template <Scalar S, Dimension D>
GRAZE_NOINLINE errc find_straight_touch(const core_pair<S, D>& cores, const vec<S, D>& preferred,
                                        std::optional<touch<S, D>>& found) {
  return with_contact(cores, preferred, [&](contact_measure<S, D>& measure) {
    found.emplace(touch<S, D>{*cores.a,
                              {},
                              way_of(measure, preferred),
                              measure.sides[0].support,
                              measure.sides[1].support});
    found->own.face = facet_across(measure);
    return errc{};
  });
}

/// How far from a contact the point that stands in for a curved body lies.
template <Scalar S, Dimension D>
S stand_off(const core<S, D>& body) {
  const auto box = core_bounds(body);
  return distance_between(box->min(), box->max());
}

/// The curved code names no features, so a point on the contact's normal is asked for them.
template <Scalar S, Dimension D>
GRAZE_NOINLINE errc find_curved_touch(const core_pair<S, D>& cores, const vec<S, D>& preferred,
                                      std::optional<touch<S, D>>& found) {
  const auto way = curved_translation(cores, preferred);
  if (!way) return {};
  const auto patch = cores.curves()->manifold(way->of(cores));
  if (!patch) return patch.error();
  found.emplace(
      touch<S, D>{*cores.a, {}, {*way, {}, patch->normal, patch->depth, way->depth_sign}});
  if (cores.a->curves != nullptr) return {};

  const S height = stand_off(*cores.b);
  const auto stand_over = [&](const vec<S, D>& p) {
    const auto place = measure_vec<S>(
        [&](auto lift) { return over(lift(p) + lift(patch->normal) * lift(height)); });
    const core<S, D> point{layout::cloud, 1, place.value};
    std::optional<touch<S, D>> seen;
    static_cast<void>(find_straight_touch<S, D>(
        {.a = cores.a, .b = &point, .margin = doubled(height)}, patch->normal, seen));
    if (place.saturated || !seen) return;
    found->stand_in = place.value;
    found->feature = seen->feature;
    found->own.axis = seen->own.axis;
    if (compare(seen->own.normal, patch->normal) == 0) found->own.face = seen->own.face;
  };
  std::optional<aabb<S, D>> region;
  vec<S, D> deepest;
  for (const auto& point : patch->points()) {
    const auto p = point.on_a.try_point();
    if (!p) return {};
    region = region ? merge(*region, *p) : aabb<S, D>::from_min_max(*p, *p);
    if (same_value(point.depth.value, patch->depth.value)) deepest = *p;
  }
  stand_over(region->center());
  if (!found->own.face && patch->size > 1) stand_over(deepest);
  return {};
}

}  // namespace GRAZE_PER_TARGET::detail
