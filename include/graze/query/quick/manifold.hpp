// A manifold whose first point is the contact's own: any with a ball, and any in 2D.
#pragma once

#include <graze/query/quick/contact.hpp>
#include <graze/query/results/manifold.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail::quick {

/// Clips the two edges that face one another. It notes a doubt wherever a choice is near.
template <Quick S>
class edge_clipper {
  using point = column<coarse, 2>;

 public:
  bool doubt = false;

  edge_clipper(sketch<S, d2>& pair, const finding<2>& found) : pair_(&pair), found_(&found) {}

  /// The corner at the other end of the overlap from the contact: a vertex, and the edge that it is
  /// seen on. Empty if the overlap has no length.
  std::optional<feature<2>> far_corner() {
    const std::array<edge, 2> edges{facing_edge(0), facing_edge(1)};
    const double start =
        across(leading_side(), edges[static_cast<std::size_t>(leading_side())].from);
    const int way = sure_sign(
        across(leading_side(), edges[static_cast<std::size_t>(leading_side())].to) - start);
    std::array<edge, 2> onward = edges;
    std::array<double, 2> ends{};
    for (const int side : {0, 1}) {
      edge& e = onward[static_cast<std::size_t>(side)];
      const bool agrees = sure_sign(across(side, e.to) - start) == way;
      if (found_->face.is_facet_of(side)) {
        doubt = doubt || agrees == (sure_sign(across(side, e.from) - start) == way);
        if (!agrees) std::swap(e.from, e.to);
      } else if (!agrees) {
        return std::nullopt;
      }
      ends[static_cast<std::size_t>(side)] = across(side, e.to) * way;
    }
    if (sure_sign(ends[0] - ends[1]) < 0)
      return feature<2>{{onward[0].to, onward[1].from}, {{{1, onward[1].to}}}, 1};
    return feature<2>{{onward[0].from, onward[1].to}, {{{0, onward[0].to}}}, 1};
  }

 private:
  struct edge {
    int from, to;
  };

  /// The one whose vertex is the contact's witness.
  [[nodiscard]] int leading_side() const { return found_->face.is_facet_of(0) ? 1 : 0; }

  double across(int side, int i) { return cross(found_->normal, (*pair_)[side].world(i)).value; }

  int sure_sign(double x, double scale = 1) {
    doubt = doubt || !(number::absolute(x) > 4 * found_->error * scale);
    return x < 0 ? -1 : 1;
  }

  edge facing_edge(int side) {
    outline<S, d2>& own = (*pair_)[side];
    const core<S, d2>& shape = own.frame.shape();
    const int count = shape.vertex_count;
    const int from = found_->face.base_of(side);
    if (count == 2) return {from, 1 - from};
    doubt =
        doubt || own.is_long() ||
        (own.is_box() ? !shape.solid : count > 3 && (shape.kind != layout::loop || shape.dented));
    const auto after = [&](int i) { return i + 1 < count ? i + 1 : 0; };
    const auto before = [&](int i) { return (i > 0 ? i : count) - 1; };
    const int next = own.is_box() ? from ^ 1 : after(from);
    const int last = own.is_box() ? from ^ 2 : before(from);
    const auto step = [&](int i) { return own.local(i) - own.local(from); };
    const double span = pair_->span();

    int to = found_->face.spokes[0].id;
    if (!found_->face.is_facet_of(side)) {
      const point n = own.frame.turned_back(found_->normal);
      const auto steepness = [&](const point& e, const point& other) {
        return square(dot(n, e)) * dot(other, other);
      };
      const coarse lead = steepness(step(next), step(last)) - steepness(step(last), step(next));
      to = sure_sign(lead.value, 4 * span * span * span) < 0 ? next : last;
    }
    if (!own.is_box()) {
      // An edge that goes on in a line would end elsewhere.
      doubt = doubt || (to != next && to != last);
      for (const int i : {to == next ? last : next, to == next ? after(to) : before(to)}) {
        sure_sign(cross(step(to), step(i)).value, span);
      }
    }
    return {from, to};
  }

  sketch<S, d2>* pair_;
  const finding<2>* found_;
};

/// That of a feature's bare vertex, and of `a`'s if there are two.
inline feature_id id_of(const feature<2>& face) {
  const auto [i, j] = face.base;
  return face.is_facet_of(0) ? feature_id{-1, -1, j, j} : feature_id{i, i};
}

/// Adds the far corner if the shapes overlap there.
template <Quick S>
void add_far_corner(measured_way<S, d2>& way, sketch<S, d2>& pair, const finding<2>& found,
                    contact_manifold<S, d2>& out) {
  bool& doubt = way.pair.round.doubt;
  edge_clipper<S> clipper{pair, found};
  const auto face = clipper.far_corner();
  doubt = doubt || clipper.doubt;
  if (!face || doubt) return;

  const auto seen_along = [](const auto& plane, auto at) {
    at.weights[0] = cross(plane.start, at.normal) / cross(at.normal, plane.spokes[0]);
    at.gap = dot(at.normal, plane.start + plane.spokes[0] * at.weights[0]);
    return at;
  };
  const auto rough = flat_of(pair, *face);
  // Errors grow as the edge turns toward the normal.
  const double slant = 8 * pair.span() / abs(cross(found.normal, rough.spokes[0])).value;
  const double gap =
      seen_along(rough, foot<coarse, 2>{.normal = found.normal}).gap.value - pair.reach;
  doubt = !(number::absolute(gap) > slant * found.error);
  if (gap > 0 || doubt) return;

  const auto plane = way.pair.flat_of(*face);
  const auto at = seen_along(plane, way.at);
  const double error = 2 * slant * way.off.level;
  out.storage[out.size++] = {{way.pair.length(way.pair.reach() - at.gap, error)},
                             way.pair.anchor_on(0, plane, at, error),
                             way.pair.anchor_on(1, plane, at, error),
                             id_of(*face)};
  if (out.storage[1].id < out.storage[0].id) std::swap(out.storage[0], out.storage[1]);
}

template <QuickAnchors S, Dimension D>
bool manifold(const core_pair<S, D>& cores, std::optional<contact_manifold<S, D>>& out) {
  const bool is_single = cores.a->vertex_count == 1 || cores.b->vertex_count == 1;
  if (D::size == 3 && !is_single) return false;
  return measure_way(cores, out, [&](auto& way, auto& pair, const auto& found) {
    const measured<S> depth{way.depth()};
    contact_manifold<S, D> all{depth, way.normal(), {{{depth, way.witness(0), way.witness(1)}}}, 1};
    if constexpr (D::size == 2) {
      if (!is_single) {
        all.storage[0].id = id_of(found.face);
        add_far_corner(way, pair, found, all);
      }
    }
    return all;
  });
}

}  // namespace GRAZE_PER_TARGET::detail::quick
