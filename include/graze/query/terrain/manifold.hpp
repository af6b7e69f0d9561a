// The manifolds of a contact set: one for each plane, and one for each other normal.
#pragma once

#include <graze/query/terrain/contact.hpp>
#include <graze/query/terrain/flat_ground.hpp>
#include <graze/query/terrain/merged_points.hpp>

#include <concepts>
#include <cstddef>
#include <variant>

namespace GRAZE_PER_TARGET {

namespace detail {

template <Scalar S, Dimension D>
class manifold_maker {
  using entry = touch<S, D>;

 public:
  explicit manifold_maker(const part_contacts<S, D>& found) : found_(found), set_(found.set) {}

  errc each(erased_visitor<piece_manifold<S, D>> visit) const {
    for (std::size_t i = 0; i < set_->touches.size(); ++i) {
      const entry& one = set_->touches[i];
      bool is_first = one.plane != entry::none || one.gives_own();
      for (std::size_t k = 0; is_first && k < i; ++k)
        is_first = !go_together(set_->touches[k], one);
      if (!is_first) continue;
      piece_manifold<S, D> out;
      if (const errc code = merge_from(i, out); code != errc{}) return code;
      if (out.size > 0) visit(out);
    }
    return {};
  }

 private:
  /// Pieces that share an edge or a vertex each find the same contact there.
  static bool go_together(const entry& x, const entry& y) {
    if (x.plane != entry::none || y.plane != entry::none) return x.plane == y.plane;
    return x.gives_own() && y.gives_own() && same_value(x.own.depth.value, y.own.depth.value) &&
           compare(x.own.normal, y.own.normal) == 0;
  }

  GRAZE_NOINLINE errc merge_from(std::size_t first, piece_manifold<S, D>& out) const {
    const entry& lead = set_->touches[first];
    const bool is_flat = lead.plane != entry::none;
    merged_points<S, D> points{is_flat};
    const entry* founder = lead.is_borrowed ? &lead : nullptr;
    for (std::size_t i = first; i < set_->touches.size(); ++i) {
      const entry& one = set_->touches[i];
      if (!go_together(lead, one)) continue;
      if (one.founds) founder = &one;
      if (const errc code = add_points(one, false, points); code != errc{}) return code;
    }
    if (points.empty() && founder != nullptr) {
      if (const errc code = add_points(*founder, true, points); code != errc{}) return code;
    }
    if (points.empty()) return {};
    out.normal = is_flat ? set_->planes[lead.plane].out.normal : lead.own.normal;
    points.reduce(found_.part, found_.is_swapped, out);
    return {};
  }

  /// The points over one piece; or with `by_foot`, the body's deepest, wherever it is.
  GRAZE_NOINLINE errc add_points(const entry& one, bool by_foot, merged_points<S, D>& out) const {
    const core_pair<S, D> cores = set_->pair_with(one.piece);
    const bool is_flat = one.plane != entry::none;
    const bool is_own = is_flat ? is_own_plane(*set_, one) : !one.is_borrowed;
    if (cores.curves() != nullptr) return add_curved_points(one, is_own, by_foot, out);
    const measured<S> depth = is_flat ? set_->planes[one.plane].out.depth : one.own.depth;
    bool fits = true;
    const auto use = [&](contact_measure<S, D>& way) {
      bool has_deepest = false;
      const auto add = [&](const manifold_corner<D::size>& found) {
        manifold_point<S, D> point{depth};
        fits = fits && way.round_corner(found, point);
        has_deepest = has_deepest || found.is_deepest;
        out.add(point, one.source.name);
      };
      if (by_foot) {
        const corner foot = foot_corner(way.signs.axis());
        manifold_point<S, D> point{depth};
        if (set_->body->vertex_count > 1) point.id = id_of(foot, false);
        fits = way.place(foot, nullptr, point.on_a, point.on_b);
        out.add(point, one.source.name);
        return errc{};
      }
      corner_chooser<S, D>{way.signs, way.sides}.show_all(
          erased_visitor<manifold_corner<D::size>>{add});
      if (is_own && !has_deepest) add({});
      out.note_corners(way.sides[1].facing.count);
      return errc{};
    };
    if (is_own) {
      static_cast<void>(with_way(cores, one.own.exact, true, use));
    } else {
      with_plane_of(cores, is_flat ? one.face.template axis<S, D>() : one.own.axis, use);
    }
    return fits ? errc{} : errc::out_of_range;
  }

  /// A curved body meets a shared plane as a whole, and the piece keeps the points over it.
  errc add_curved_points(const entry& one, bool is_own, bool by_foot,
                         merged_points<S, D>& out) const {
    const core_pair<S, D> cores = set_->pair_with(one.piece);
    const auto way = is_own ? one.own : way_along(cores, one.face);
    if (!way) return {};
    const core<S, D> piece = pair_exit<S, D>{&one.piece, set_->body, &*way}.measured_piece();
    const auto found = cores.curves()->manifold(way->exact.of(set_->pair_with(piece)));
    if (!found) return found.error();
    for (const auto& point : found->points()) {
      if (is_own || by_foot || is_over(one.piece, point.on_a, way->normal))
        out.add(point, one.source.name);
    }
    return {};
  }

  [[nodiscard]] bool is_over(const core<S, D>& piece, const anchor<S, D>& foot,
                             const vec<S, D>& normal) const {
    const auto p = foot.try_point();
    if (!p) return false;
    const S height = stand_off(*set_->body);
    const auto end = [&](bool is_below) {
      return measure_vec<S>([&](auto lift) {
               return over(lift(*p) + negated_if(is_below, lift(normal) * lift(height)));
             })
          .value;
    };
    return cores_meet(piece, core<S, D>{layout::cloud, 2, end(true), end(false)}, false);
  }

  part_contacts<S, D> found_;
  const contact_set<S, D>* set_;
};

/// False if it takes the contact set.
template <Enclosable S, Dimension D>
GRAZE_NOINLINE bool visit_flat_ground(const encounter<S, D>& asked, const near_pieces<S, D>& nearby,
                                      const piece_id& part,
                                      erased_visitor<piece_manifold<S, D>> visit) {
  flat_ground<S, D> ground{nearby};
  // A level face may be one that the body's other parts hide.
  if (!ground.find() || (asked.has_parts && ground.may_be_level())) return false;
  if (ground.points.empty()) return true;
  piece_manifold<S, D> out;
  out.normal = ground.normal;
  ground.points.reduce(part, asked.is_swapped, out);
  visit(out);
  return true;
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE errc visit_manifolds(const encounter<S, D>& asked,
                                    erased_visitor<piece_manifold<S, D>> visit) {
  return for_each_part(asked, [&](const near_pieces<S, D>& nearby, const piece_id& part) {
    if constexpr (Enclosable<S>) {
      if (visit_flat_ground(asked, nearby, part, visit)) return errc{};
    }
    return use_contact_sets(asked, nearby, part, [&](const part_contacts<S, D>& found) {
      return manifold_maker{found}.each(visit);
    });
  });
}

template <class T>
struct sample_party : sample_obstacle<T> {};

template <class First, class... Rest>
  requires(ObstaclePair<First, Rest> && ...)
struct sample_party<std::variant<First, Rest...>> : sample_obstacle<First> {};

template <class T>
using party_in = typename sample_party<T>::type;

template <class A, class B, Scalar S, Dimension D>
errc each_manifold(const A& a, const B& b, const S& margin, const vec<S, D>& preferred,
                   erased_visitor<piece_manifold<S, D>> visit) {
  if constexpr (ChoiceField<A>) {
    return std::visit([&](const auto& x) { return each_manifold(x, b, margin, preferred, visit); },
                      a);
  } else if constexpr (ChoiceField<B>) {
    return std::visit([&](const auto& y) { return each_manifold(a, y, margin, preferred, visit); },
                      b);
  } else {
    encounter<S, D> asked = encounter_of(a, b, margin, preferred);
    asked.is_for_manifold = true;
    return visit_manifolds(asked, visit);
  }
}

}  // namespace detail

/// What `for_each_manifold` takes: two shapes, compounds, ranges of those, or `std::variant`s.
template <class A, class B>
concept ManifoldPair = SameSpace<detail::party_in<A>, detail::party_in<B>>;

/// `visit(piece_manifold)` for each surface that a convex part of the body meets, or comes within
/// the margin of. Pieces in one plane give one manifold, and no seam gives a normal. The normal
/// points from `a` toward `b`. A negative margin raises `negative_size`.
template <class A, class B, Scalar S, class Visit>
  requires ManifoldPair<A, B> && std::same_as<S, scalar_of<detail::party_in<A>>> &&
           std::invocable<Visit&, const piece_manifold_for<detail::party_in<A>>&>
void for_each_manifold(const A& a, const B& b, Visit visit, const speculative<S>& within,
                       const vec_of<detail::party_in<A>>& preferred = {}) {
  using found = piece_manifold_for<detail::party_in<A>>;
  detail::require_finite(preferred, within.margin);
  if (detail::sign(within.margin) < 0) detail::raise(errc::negative_size);
  const auto call = [&](const found& one) { visit(one); };
  const errc code =
      detail::each_manifold(a, b, within.margin, preferred, detail::erased_visitor<found>{call});
  if (code != errc{}) detail::raise(code);
}

/// The same with the margin before the visitor, where a lambda reads better.
template <class A, class B, Scalar S, class Visit>
  requires ManifoldPair<A, B> && std::same_as<S, scalar_of<detail::party_in<A>>> &&
           std::invocable<Visit&, const piece_manifold_for<detail::party_in<A>>&>
void for_each_manifold(const A& a, const B& b, const speculative<S>& within, Visit visit) {
  for_each_manifold(a, b, std::move(visit), within);
}

template <class A, class B, class Visit>
  requires ManifoldPair<A, B> &&
           std::invocable<Visit&, const piece_manifold_for<detail::party_in<A>>&>
void for_each_manifold(const A& a, const B& b, Visit visit,
                       const vec_of<detail::party_in<A>>& preferred = {}) {
  for_each_manifold(a, b, std::move(visit), speculative<scalar_of<detail::party_in<A>>>{},
                    preferred);
}

}  // namespace GRAZE_PER_TARGET
