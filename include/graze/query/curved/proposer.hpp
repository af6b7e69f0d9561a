// The normals of one pairing among which its least overlap is. Where a whole arc of them ties, it
// offers the one nearest to the tie-break directions.
#pragma once

#include <graze/query/curved/open_sectors.hpp>
#include <graze/query/curved/simplest_normal.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

template <Measuring T>
class proposer {
  using V = triple<T>;
  using circle = normal_ring<T>;

 public:
  /// `sink(unit normal, lead)` takes each. Normals past the list's ceiling may be left out.
  proposer(const view<T>& seen, const shortlist& list, const lead& from,
           erased_visitor<V, lead> sink)
      : view_(&seen), list_(&list), lead_(from), sink_(sink) {}

  GRAZE_NOINLINE void run() {
    const auto& [a, b] = lead_.both;
    if (b.kind == feature::plane) return along_facet(b);
    if (a.kind == feature::none || b.kind == feature::none)
      return offer_both_ways(side(b.kind == feature::cap ? 1 : 0).axis);
    if (a.is_line() && b.is_line())
      return corners(circle::of(*view_, 0, a), circle::of(*view_, 1, b));

    // Along a side, only the part of this across the axis counts, so either end will do.
    const V between = view_->vertex(1, b.i) - view_->vertex(0, a.i);
    const measured_solid<T>*first = rim_of(*view_, 0, a), *second = rim_of(*view_, 1, b);
    if (a.is_line() || b.is_line()) {
      const auto normals = a.is_line() ? circle::of(*view_, 0, a) : circle::of(*view_, 1, b);
      if (normals) round(*normals, between, a.is_line() ? second : first);
    } else if (first != nullptr && second != nullptr) {
      rims(between);
    } else if (const auto* rim = first != nullptr ? first : second) {
      rim_and_vertex(rim->axis, rim->disc, between);
    } else {
      along(between, nullptr);
    }
  }

  /// For shapes that touch at p, without their radii. Only a rim's tangent there matters then,
  /// which is as an edge.
  GRAZE_NOINLINE void run_touching(const V& p) {
    std::array<std::optional<circle>, 2> both;
    for (const int k : {0, 1}) {
      const feature& f = k == 0 ? lead_.both.a : lead_.both.b;
      std::optional<circle>& own = both[static_cast<std::size_t>(k)];
      if (f.is_line()) own = circle::of(*view_, k, f);
      const V tangent = f.is_line() ? V{} : cross(side(k).axis, p - side(k).end(f.i));
      if (!view_->is_null(tangent)) own = circle{direction_of(tangent), view_->one, {}};
    }
    if (!both[0] || !both[1]) return;
    corners(both[0], both[1]);
    // These are not normals of both features.
    lead_ = {};
    for (const auto& own : both) facing(*own, {});
  }

 private:
  [[nodiscard]] const measured_solid<T>& side(int k) const { return (*view_)[k]; }

  void offer(const V& n) const {
    if (!view_->in_doubt()) sink_(n, lead_);
  }

  void offer_both_ways(const V& n) const {
    offer(n);
    offer(-n);
  }

  /// The first leaning that has a part across `axis`, if there is one, and that part.
  [[nodiscard]] GRAZE_NOINLINE V leaning(const V* axis) const {
    for (int k = 0;; ++k) {
      const V found = axis != nullptr ? radial(view_->lean(k), *axis) : view_->lean(k);
      if (view_->in_doubt() || !view_->is_null(found)) return direction_of(found);
    }
  }

  /// `between` joins the features. If they touch, any normal across `tangent` is as good.
  GRAZE_NOINLINE void along(const V& between, const V* tangent) const {
    offer(view_->is_null(between) ? leaning(tangent) : direction_of(between));
  }

  GRAZE_NOINLINE void along_facet(const feature& f) const {
    const V n = cross(view_->edge(f.i, f.j), view_->edge(f.i, f.k));
    if (!view_->is_null(n)) offer(direction_of(f.flipped ? n : -n));
  }

  /// Where two circles of normals cross.
  GRAZE_NOINLINE void corners(const std::optional<circle>& first,
                              const std::optional<circle>& second) const {
    if (!second) return;
    const V across = cross(first->axis, second->axis);
    if (view_->is_null(across)) return;
    if (first->is_great() && second->is_great()) return offer_both_ways(direction_of(across));
    const T scale = view_->one / dot(across, across);
    const V middle = cross(second->axis * first->rise - first->axis * second->rise, across) * scale;
    const T room = view_->one - dot(middle, middle);
    const int count = view_->sign(room) + 1;
    if (count == 1) offer(middle);
    if (count < 2) return;
    const V aside = across * sqrt(room * scale);
    offer(middle + aside);
    offer(middle - aside);
  }

  /// The normal of a circle that is nearest to `between`.
  GRAZE_NOINLINE void facing(const circle& normals, const V& between) const {
    const V w = radial(between, normals.axis);
    offer(normals.toward(view_->is_null(w) ? leaning(&normals.axis) : direction_of(w)));
  }

  /// `between` leads from A's feature to B's. The circle faces a vertex, or else `rim`.
  GRAZE_NOINLINE void round(const circle& normals, const V& between, const measured_solid<T>* rim) {
    const V across = rim != nullptr ? cross(normals.axis, rim->axis) : V{};
    if (view_->is_null(across)) return facing(normals, between);
    ring_frame<T> frame{normals.axis, rim->axis, across};
    if (normals.is_great()) return ellipse(normals, frame, between, *rim);

    // The overlap is disc·√(1 - z²) less a wave, where z is the normal's part along the rim's axis.
    const T forward = dot(between, frame.first);
    const T aside = turn_toward(frame, between);
    const auto normal_at = [&](const V& w) { return std::optional{normals.toward(w)}; };
    if (is_known_zero(aside))
      return offer(normals.toward(frame.first)), offer(normals.toward(-frame.first));
    const auto ring_of = [&](int half) {
      const auto unit = ring<T>::wave(half, view_->one, {}, {});
      const auto z = ring<T>::wave(half, normals.rise * frame.cosine, normals.run * frame.sine, {});
      return ring<T>{ring<T>::wave(half, {}, -aside, forward),
                     difference_of(product_of(unit, unit), product_of(z, z)),
                     product_of(z, ring<T>::wave(half, {}, {}, -rim->disc * frame.sine))};
    };
    minima(frame, open_sectors(*view_, *list_, lead_, frame, normals), ring_of, normal_at,
           [&](const V& n) { offer(n); });
  }

  /// Points the frame's second axis toward `between`, and gives that part of it.
  T turn_toward(ring_frame<T>& frame, const V& between) const {
    const T aside = dot(between, frame.second);
    const int way = view_->sign(aside);
    if (way < 0) frame.second = -frame.second;
    return way == 0 ? T{} : way < 0 ? -aside : aside;
  }

  /// Seen along an edge or a cylinder, a rim is an ellipse, and this is a point's distance from it.
  /// Its point (cos χ, sin χ), in its half axes, is nearest where a quartic in tan(χ/2) falls
  /// through zero.
  GRAZE_NOINLINE void ellipse(const circle& normals, ring_frame<T>& frame, const V& between,
                              const measured_solid<T>& rim) {
    const int tilt = view_->sign(frame.cosine);
    if (tilt == 0) {
      // Edge-on, it is its two ends.
      facing(normals, between + frame.second * rim.disc);
      return facing(normals, between - frame.second * rim.disc);
    }
    const T x = turn_toward(frame, between);
    if (is_known_zero(x)) return offer_both_ways(frame.first);
    const T minor = tilt > 0 ? frame.cosine : -frame.cosine;
    const T y = minor * dot(between, frame.first);
    if (lead_.half == 0 && view_->sign(y) == 0) offer(frame.second);
    const T focal = rim.disc * frame.sine * frame.sine;
    const T linear = focal - x, cubic = -focal - x;

    // Only the half toward its own cap leads a cylinder.
    const bool is_of_a = lead_.both.a.kind == feature::rim;
    const int outer = is_of_a == ((is_of_a ? lead_.both.a : lead_.both.b).i == 1) ? 1 : -1;
    for (const int half : {outer, -outer}) {
      if (half != outer && !rim.is_cone()) return;
      const T own = half > 0 ? y : -y;
      const std::array<T, 5> p{own, linear + linear, {}, cubic + cubic, -own};
      const V up = negated_if(half < 0, frame.first);
      const auto normal_at = [&](const T& u) {
        return std::optional{
            direction_of(frame.second * (minor * (view_->one - u * u)) + up * (u + u))};
      };
      const auto angle_of = [&](const V& n) {
        return std::array{dot(n, frame.second), minor * dot(n, up)};
      };
      for_each_root(p, half, may_fall, normal_at, angle_of, [&](const V& n) { offer(n); });
    }
  }

  /// `between` leads from A's feature to B's, one of which is the rim's centre.
  GRAZE_NOINLINE void rim_and_vertex(const V& axis, const T& disc, const V& between) const {
    const V outward = radial(between, axis);
    if (view_->is_null(outward)) return;
    const V w = direction_of(outward);
    const V tangent = cross(axis, w);
    along(between - w * disc, &tangent);
  }

  /// `offset` leads from A's centre to B's. θ names a point of one rim, and the ring is that
  /// point's distance from the other. Round a far larger rim, its roots would crowd.
  GRAZE_NOINLINE void rims(const V& offset) {
    const bool swaps = (*view_->approx)[1].disc * 8 < (*view_->approx)[0].disc;
    const measured_solid<T>&a = side(swaps ? 1 : 0), &b = side(swaps ? 0 : 1);
    const V between = negated_if(swaps, offset);
    const V across = cross(a.axis, b.axis);
    if (view_->is_null(across)) return rim_and_vertex(a.axis, a.disc + b.disc, offset);
    ring_frame<T> frame{a.axis, b.axis, across};
    const T aside = turn_toward(frame, between);
    const bool is_mirrored = is_known_zero(aside);
    if (is_mirrored && lead_.half == 0) {
      // Both rims cross the plane of the axes, with parallel tangents.
      const V first = frame.first * a.disc, second = cross(frame.second, b.axis) * b.disc;
      for (const V& both : {first + second, first - second}) {
        along(offset + both, &frame.second);
        along(offset - both, &frame.second);
      }
    }
    const auto ring_of = [&](int half) {
      const auto wave = [&](const T& level, const T& cosine, const T& sine) {
        return ring<T>::wave(half, level, cosine, sine);
      };
      const T forward = dot(between, frame.first), twice = -(a.disc + a.disc);
      const auto height = wave(-dot(between, b.axis), a.disc * frame.sine, {});
      const auto away =
          wave(a.disc * a.disc + dot(between, between), twice * forward, twice * aside);
      const auto pull = wave({}, -aside, forward);
      return ring<T>{
          pull,
          difference_of(product_of(away, wave(view_->one, {}, {})), product_of(height, height)),
          difference_of(product_of(pull, wave(b.disc, {}, {})),
                        product_of(height, wave({}, {}, -b.disc * frame.sine)))};
    };
    const auto normal_at = [&](const V& w) {
      const V n = cross(cross(a.axis, w), cross(b.axis, w * a.disc - between));
      return view_->is_null(n) ? std::nullopt : std::optional{direction_of(n)};
    };
    minima(frame, open_sectors(*view_, *list_, lead_, frame, between, swaps ? 0 : 1), ring_of,
           normal_at, [&](const V& n) {
             offer_both_ways(n);
             if (is_mirrored) offer_both_ways(n - frame.second * shifted(dot(n, frame.second), 1));
           });
  }

  /// `visit(normal)` for each minimum with a positive sine, and perhaps others.
  template <class Ring, class NormalAt, class Visit>
  void minima(const ring_frame<T>& frame, const sectors& open, const Ring& ring_of,
              const NormalAt& normal_toward, const Visit& visit) {
    for (const int half : {1, -1}) {
      if (!open.has_half(half) || lead_.half == -half) continue;
      const ring<T> cost = ring_of(half);
      const V first = negated_if(half < 0, frame.first);
      const may_be_least matters{nearby(cost.pull), nearby(cost.push), half};
      const auto normal_at = [&](const T& u) {
        const T scale = view_->one / (view_->one + u * u);
        return normal_toward(first * ((view_->one - u * u) * scale) +
                             frame.second * ((u + u) * scale));
      };
      const auto angle_of = [&](const V& n) {
        return std::array{dot(n, first), dot(n, frame.second)};
      };
      for_each_root(cost.polynomial(), half, matters, normal_at, angle_of, visit);
    }
  }

  /// `visit(normal_at(u))` for each root between 0 and 1 that may matter, or for the lead's alone.
  template <std::size_t N, class Matters, class NormalAt, class AngleOf, class Visit>
  void for_each_root(const std::array<T, N>& p, int half, const Matters& matters,
                     const NormalAt& normal_at, const AngleOf& angle_of, const Visit& visit) {
    arithmetic<T>& in = *view_->numbers;
    if (in.doubt || lead_.half == -half) return;
    const auto visit_all = [&](const number::isolated_root& root) {
      if constexpr (view<T>::is_exact) {
        const number::real_list all = roots_at(in, p, root);
        for (const T& u : all) {
          if (const auto n = normal_at(u))
            visit(simplest_normal(*view_, root.place, *n, u, all, p, normal_at, angle_of));
        }
      } else if (const auto n = normal_at(root.rise != 0 ? root_at(p, root) : T{root.place})) {
        visit(*n);
      }
    };
    if (lead_.half == half) return visit_all(lead_.root);
    if constexpr (view<T>::is_exact) {
      for (const T& term : p) static_cast<void>(term.enclosure(number::usual_limbs));
    }
    const number::root_isolator roots{nearby(p), matters};
    for (const number::isolated_root& root : std::span{roots.found}.first(roots.size)) {
      lead_ = {lead_.both, half, root};
      if (matters(root.place, root.rise)) visit_all(root);
    }
    lead_ = {lead_.both};
  }

  const view<T>* view_;
  const shortlist* list_;
  lead lead_;
  erased_visitor<V, lead> sink_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
