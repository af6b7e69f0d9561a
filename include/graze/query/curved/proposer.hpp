// The normals at which one pairing's overlap is locally least. Where a whole arc of them ties, it
// offers the one nearest to the tie-break directions.
#pragma once

#include <graze/query/curved/ring_search.hpp>
#include <graze/query/curved/shortlist.hpp>
#include <graze/query/curved/view.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

/// The sink has `offer(unit normal, lead)`; `distrust(pairing)`, for where doubles will not do; and
/// a `ceiling()` on the overlap that matters, and a `gap()` on the distance.
template <class T, class Sink>
class proposer {
  using V = triple<T>;

 public:
  proposer(const view<T>& seen, Sink& sink, const lead& from)
      : view_(&seen), sink_(&sink), lead_(from) {}

  void run() {
    const auto& [a, b] = lead_.both;
    if (b.kind == feature::plane) return along_facet(b);
    if (a.kind == feature::none || b.kind == feature::none)
      return offer_both_ways(side(b.kind == feature::cap ? 1 : 0).axis);
    if (a.is_line() && b.is_line()) return corners(circle_of(0, a), circle_of(1, b));

    // Along a side, only the part of this across the axis counts, so either end will do.
    const V between = view_->vertex(1, b.i) - view_->vertex(0, a.i);
    if (a.is_line())
      return round(circle_of(0, a), between, b.kind == feature::rim ? &side(1) : nullptr);
    if (b.is_line())
      return round(circle_of(1, b), between, a.kind == feature::rim ? &side(0) : nullptr);
    if (a.kind == feature::rim && b.kind == feature::rim) return rims(between);
    if (a.kind == feature::rim) return rim_and_vertex(side(0).axis, side(0).disc, between);
    if (b.kind == feature::rim) return rim_and_vertex(side(1).axis, side(1).disc, -between);
    along(between, nullptr);
  }

 private:
  /// The normals run·w + rise·axis.
  struct circle {
    V axis;
    T run = 1;
    T rise{};

    [[nodiscard]] V toward(const V& w) const { return w * run + axis * rise; }
  };

  [[nodiscard]] const solid<T>& side(int k) const { return (*view_)[k]; }

  bool check(const T& size, double floor = shaky_below) {
    const bool is_shaky = absolute(to_double(size)) < floor;
    if (is_shaky) sink_->distrust(lead_.both);
    return !is_shaky;
  }
  static double absolute(double x) { return number::absolute(x); }

  void offer(const V& n) {
    if (!is_null(n)) sink_->offer(n, lead_);
  }

  void offer_both_ways(const V& n) {
    offer(n);
    offer(-n);
  }

  /// The first leaning that has a part across `axis`, if there is one, and that part.
  [[nodiscard]] GRAZE_NOINLINE V leaning(const V* axis) const {
    V found;
    for (int k = 0; k < 4 && !(extent(found) > view<T>::power_of(-view_->bits / 4)); ++k) {
      found = axis != nullptr ? radial(view_->lean(k), *axis) : view_->lean(k);
    }
    return unit(found);
  }

  /// `between` joins the features. If they touch, any normal across `tangent` is as good.
  void along(const V& between, const V* tangent) {
    check(extent(between));
    offer_both_ways(unit(between));
    if (extent(between) < view<T>::power_of(-view_->bits / 4)) offer(leaning(tangent));
  }

  void along_facet(const feature& f) {
    const V first = view_->edge(f.i, f.j);
    const V second = view_->edge(f.i, f.k);
    const V n = cross(first, second);
    const outline& b = view_->approx->b();
    const bool is_sharp =
        check(extent(n), shaky_below * to_double(extent(first) + extent(second)) + 0x1p-400);
    lead_.is_lowest =
        is_sharp && (b.is_box || b.hull != nullptr || (b.vertices == 3 && b.directions == 0));
    offer(unit(f.flipped ? n : -n));
  }

  [[nodiscard]] circle circle_of(int k, const feature& f) {
    if (f.kind == feature::side)
      return {side(k).axis, side(k).run, k == 0 ? side(k).rise : -side(k).rise};
    const V line = view_->edge(f.i, f.j);
    check(extent(line));
    return {unit(line)};
  }

  void corners(const circle& first, const circle& second) {
    const V across = cross(first.axis, second.axis);
    check(extent(across));
    if (view_->is_noise(across)) return;
    if (sign_of(first.rise) == 0 && sign_of(second.rise) == 0) return offer_both_ways(unit(across));
    const T scale = 1 / dot(across, across);
    const V middle = cross(second.axis * first.rise - first.axis * second.rise, across) * scale;
    const T room = 1 - dot(middle, middle);
    check(room, shaky_below * to_double(scale) * 0x1p-6);
    if (room < -view_->noise) return;
    const V aside = across * sqrt(most(room, T{}) * scale);
    offer(unit(middle + aside));
    offer(unit(middle - aside));
  }

  /// To within rounding. Then a rim reaches equally far along a whole circle of normals.
  [[nodiscard]] bool are_parallel(const V& u, const V& v) const {
    return extent(cross(roughly(u), roughly(v))) < 0x1p-40 &&
           extent(cross(u, v)) < view<T>::power_of(8 - view_->bits);
  }

  [[nodiscard]] bool are_perpendicular(const V& u, const V& v) const {
    return abs(dot(roughly(u), roughly(v))) < 0x1p-40 &&
           abs(dot(u, v)) < view<T>::power_of(8 - view_->bits);
  }

  /// The normal of a circle that is nearest to `between`.
  GRAZE_NOINLINE void facing(const circle& normals, const V& between) {
    const V w = radial(between, normals.axis);
    check(extent(w));
    if (extent(w) > view<T>::power_of(4 - view_->bits)) offer(normals.toward(unit(w)));
    if (extent(w) < view<T>::power_of(-view_->bits / 4))
      offer(normals.toward(leaning(&normals.axis)));
  }

  /// `between` leads from A's feature to B's. The circle faces a vertex, or else `rim`.
  void round(const circle& normals, const V& between, const solid<T>* rim) {
    if (is_null(normals.axis)) return;
    if (rim == nullptr || are_parallel(normals.axis, rim->axis)) return facing(normals, between);
    if (sign_of(normals.rise) == 0 && are_perpendicular(normals.axis, rim->axis)) {
      // Seen edge-on, a rim is its two ends. Its ring would have a double root at each cap's
      // normal.
      const V half = cross(normals.axis, rim->axis) * rim->disc;
      facing(normals, between + half);
      facing(normals, between - half);
      return offer_both_ways(radial(rim->axis, normals.axis));
    }
    const auto [first, second] = frame_for(normals.axis);
    const V p = first * normals.run;
    const V q = second * normals.run;
    const sectors open = open_sectors(p, q, normals.axis * normals.rise);
    if (open.is_empty()) return;
    const ring<T> cost{cross(normals.axis, rim->axis) * normals.rise,
                       cross(p, rim->axis),
                       cross(q, rim->axis),
                       -dot(p, between),
                       -dot(q, between),
                       rim->disc};
    minima(cost, open, first, second, normals.axis, [&](const V& w) { offer(normals.toward(w)); });
  }

  /// `between` leads from the rim's centre to the vertex.
  void rim_and_vertex(const V& axis, const T& disc, const V& between) {
    const V outward = radial(between, axis);
    check(extent(outward));
    if (view_->is_noise(outward)) return;
    const V w = unit(outward);
    const V tangent = cross(axis, w);
    along(radial(between - w * disc, tangent), &tangent);
  }

  /// `between` leads from A's centre to B's.
  void rims(const V& between) {
    const solid<T>& a = side(0);
    const solid<T>& b = side(1);
    if (are_parallel(a.axis, b.axis)) return rim_and_vertex(a.axis, a.disc + b.disc, between);
    const auto [first, second] = frame_for(a.axis);
    const V p = first * a.disc;
    const V q = second * a.disc;
    const ring<T> cost{cross(b.axis, between), cross(p, b.axis), cross(q, b.axis),
                       -dot(p, between),       -dot(q, between), -b.disc};
    const sectors open = open_sectors(cost, p, q, between);
    if (open.is_empty()) return;
    minima(cost, open, first, second, a.axis, [&](const V& w) {
      const V tangent = cross(a.axis, w);
      const V place = w * a.disc - between;
      const V outward = radial(place, b.axis);
      check(extent(outward));
      // From B's axis all its rim is equally far, and the common normal is across the tangent.
      const V nearest = unit(view_->is_noise(outward) ? radial(tangent, b.axis) : outward);
      const V gap = nearest * b.disc - place;
      const V across = cross(tangent, cross(b.axis, nearest));
      along(extent(across) > extent(gap) ? across : radial(gap, tangent), &tangent);
    });
  }

  /// Askew, so that the symmetries of usual input put no minimum where the halves meet. It is
  /// nearly the same at every precision.
  [[nodiscard]] std::array<V, 2> frame_for(const V& axis) const {
    const V guide{0.3173828125, 0.5302734375, 0.7861328125};
    const double along_guide = absolute(to_double(dot(axis, guide)));
    if (absolute(along_guide - 0.875) < shaky_below) sink_->distrust(lead_.both);
    return frame_round(axis, along_guide < 0.875 ? guide : V{guide.z, -guide.x, -guide.y});
  }

  /// In doubles: the sectors of a circle of normals along which both features may lead their
  /// shapes, by little enough.
  [[nodiscard]] sectors open_sectors(const V& p, const V& q, const V& middle) const {
    sectors open;
    if constexpr (std::same_as<T, coarse>) {
      const auto keep = [&](const V& v, T level) {
        open.keep(dot(p, v).value, dot(q, v).value, (dot(middle, v) + level).value);
        return open.is_empty();
      };
      const auto& [a, b] = lead_.both;
      const int k = a.kind == feature::rim ? 0 : 1;
      keep((k == 0) == ((k == 0 ? a : b).i == 1) ? side(k).axis : -side(k).axis, side(k).rise);
      if (b.kind == feature::edge) {
        // A few neighbours do most of the good.
        int count = 0;
        static_cast<void>(view_->approx->pair->any_neighbour(b.i, [&](int j) {
          return j != b.j && (keep(view_->edge(b.i, j), 0) || ++count == 6);
        }));
      }
      open.outlast([&](T c, T s) {
        const V n = p * c + q * s + middle;
        const V on_b = b.kind == feature::edge ? view_->vertex(1, b.i) : side(1).support(-n);
        keep(on_b - side(0).support(n), sink_->ceiling());
      });
    }
    return open;
  }

  /// In doubles: the sectors of A's rim that may hold a witness. It lies off B's rim along a normal
  /// of that, inward by the overlap or outward by the distance.
  [[nodiscard]] sectors open_sectors(const ring<T>& cost, const V& p, const V& q,
                                     const V& between) const {
    sectors open;
    if constexpr (std::same_as<T, coarse>) {
      const solid<T>& b = side(1);
      const T depth = most(sink_->ceiling(), 0.0), gap = sink_->gap();
      const V up = lead_.both.b.i == 1 ? b.axis : -b.axis;
      const double x = dot(p, up).value, y = dot(q, up).value;
      open.keep(x, y, (most(depth, gap * b.rise) - dot(between, up)).value);
      open.keep(-x, -y, (most(gap, depth * b.rise) + dot(between, up)).value);
      if (!open.is_empty())
        open.keep_length(cost.x0, cost.x1, cost.x2, b.disc - depth,
                         most(b.disc + gap, depth - b.disc));
    }
    return open;
  }

  /// `visit(w)` for the direction of each minimum.
  template <class Visit>
  void minima(const ring<T>& cost, const sectors& open, const V& first, const V& second,
              const V& axis, const Visit& visit) {
    const auto at = [&](const T& t) {
      const auto [c, s] = ring<T>::turn(t);
      visit(first * c + second * (lead_.back ? -s : s));
    };
    if (lead_.steady) {
      const T t = view_->one * T{lead_.t};
      return at(
          (lead_.back ? cost.mirrored() : cost).settle(t - 0x1p-4, t, t + 0x1p-4, view_->noise));
    }
    auto [polynomial, size, bulk] = cost.with_twin();
    check(size, 0x1p-32);
    const T blur = shifted(bulk, 8 - view_->bits);
    if (!(size > bulk * view_->noise)) visit(leaning(&axis));
    if (!(size > blur)) return;
    for (const bool back : {false, true}) {
      const ring<T> half = back ? cost.mirrored() : cost;
      const bool is_plain = ring_search<T>{&half, blur, view_->noise, view_->one}.run(
          polynomial, open.half(back), [&](const T& t, bool flat) {
            lead_ = {lead_.both, false, back, to_double(t), flat};
            if constexpr (std::same_as<T, coarse>) rate(half.slope_at(t));
            at(t);
          });
      if (!is_plain) sink_->distrust(lead_.both);
      for (std::size_t i = 1; i < 9; i += 2) polynomial.terms[i] = -polynomial.terms[i];
    }
  }

  void rate(const ring<coarse>::slope& found) {
    lead_.steady = found.size > shaky_below && found.bend > found.size * (4 * shaky_below);
    // Where x passes zero the normal is a cap's, or so near it that its overlap is good enough.
    if (!lead_.steady && found.size > 0x1p-26) sink_->distrust(lead_.both);
  }

  const view<T>* view_;
  Sink* sink_;
  lead lead_;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
