// The measurements, each as a task for `rounds`.
#pragma once

#include <graze/query/curved/rounds.hpp>
#include <graze/query/curved/travel.hpp>
#include <graze/query/curved/witness.hpp>

#include <cstddef>

namespace GRAZE_PER_TARGET::detail::curved {

/// Where a task puts each vector, after the principal value.
inline constexpr std::size_t normal_slot = 1;
constexpr std::size_t point_slot(int side) { return side == 0 ? 4 : 7; }

/// Each point is on its shape's rounded surface, with A back where it began.
template <class T>
void add_witnesses(const view<T>& seen, const way<T>& out, readings& found) {
  const triple<T> on_b = witness_finder<T>{seen, out}.find();
  found.add(on_b + out.normal * (out.overlap + seen[0].radius) - seen.shift);
  found.add(on_b - out.normal * seen[1].radius);
}

/// The depth, which is negative for a distance; the normal; and the witnesses.
struct contact_task {
  int wanted_vectors = 3;
  bool shapes_meet = false;

  template <class T>
  void operator()(view<T>& seen, rounds& work, readings& found) const {
    work.list.shapes_meet = shapes_meet;
    const way<T> out = deepest(seen, work.list);
    found.add(out.overlap + seen.reach);
    if (wanted_vectors > 0) found.add(out.normal);
    if (wanted_vectors > 1) add_witnesses(seen, out, found);
  }
};

/// For a motion m: the time of the first touch or the last, times 2^(magnitude_of(m) - power); the
/// normal; the witnesses; and the normal's part along the motion. The last value is the distance.
struct arrival_task {
  enum moments : unsigned char { first, at_start, last_of_segment, last_of_ray };

  moments moment = first;
  int wanted_vectors = 3;

  template <class T>
  void operator()(view<T>& seen, rounds& work, readings& found) const {
    const exact_vector exact = work.approx.pair->exact({datum::motion});
    const int scale = magnitude_of(exact);
    const triple<T> motion = seen.converted(exact, scale);
    const T slowness = inverse_root(dot(motion, motion));
    const triple<T> heading = motion * slowness;

    // The last touch is the first on the way back from the end, or from past all of the shape.
    const bool returns = moment >= last_of_segment;
    T turn = returns ? 16 : 0;
    if (moment == last_of_segment && scale - work.approx.power < 6)
      turn = shifted(dot(motion, heading), most(scale - work.approx.power, lowest_power<T>));
    traveller<T> trip{seen, work.list, heading * turn, returns ? -heading : heading, seen.reach};
    const arrival<T> met = moment == at_start ? trip.at(T{}) : trip.run(last_distance<T>(work));
    found.add((returns ? turn - met.distance : met.distance) * slowness);
    if (wanted_vectors > 0) found.add(met.out.normal);
    if (wanted_vectors > 1) add_witnesses(seen, met.out, found);
    if (wanted_vectors > 0) found.add(dot(met.out.normal, heading));
    found.add(met.distance);
  }

  template <class T>
  static constexpr int lowest_power =
      std::same_as<T, coarse> ? -900 : std::numeric_limits<int>::min();

  /// Where the round before ended.
  template <class T>
  static T last_distance(const rounds& work) {
    if constexpr (std::same_as<T, precise>) {
      return work.found.values.back();
    } else if constexpr (std::same_as<T, quad>) {
      return work.found.brief.back();
    } else {
      return {};
    }
  }
};

/// A common point of shapes that intersect, in both witnesses' slots.
///
/// Where only the radii overlap, it lies between the nearest points as for straight shapes. Where
/// the cores do, A backs away from B's middle or least vertex until they only touch. The mean of
/// that touching point and A's middle, weighted by the distances, then lies in both.
struct common_task {
  /// The side that the caller named first.
  int first_side = 0;

  template <class T>
  void operator()(view<T>& seen, rounds& work, readings& found) const {
    const way<T> out = deepest(seen, work.list);
    const triple<T> p = seen.sign(out.overlap) > 0 ? within(seen, work) : between(seen, out);
    found.add(T{});
    for (int k = 0; k < 3; ++k) found.add(p);
  }

 private:
  template <class T>
  [[nodiscard]] triple<T> between(const view<T>& seen, const way<T>& out) const {
    const T part = least(-out.overlap, seen[first_side].radius);
    const triple<T> on_b = witness_finder<T>{seen, out}.find();
    return on_b + out.normal * (first_side == 0 ? out.overlap + part : -part);
  }

  /// By x, then y, then z.
  template <class T>
  [[nodiscard]] static triple<T> least_vertex(const view<T>& seen) {
    triple<T> best = seen.vertex(1, 0);
    for (int i = 1; i < seen.approx->b().vertices; ++i) {
      const triple<T> p = seen.vertex(1, i);
      int order = 0;
      for (std::size_t k = 0; k < 3 && order == 0; ++k) order = seen.sign(p[k] - best[k]);
      if (order < 0) best = p;
    }
    return best;
  }

  template <class T>
  [[nodiscard]] static triple<T> within(view<T>& seen, rounds& work) {
    triple<T> middle = seen[0].middle();
    const bool is_curved = seen[1].kind != form::straight;
    const triple<T> toward = (is_curved ? seen[1].middle() : least_vertex(seen)) - middle;
    if (seen.is_noise(toward)) return middle;
    const triple<T> heading = unit(toward);
    T away = 16;
    // Only an endless B needs more, and the caller knows that it does not hold A's middle.
    for (; away < view<T>::power_of(seen.bits / 2); away = away * away) {
      if (sign_of(traveller<T>{seen, work.list, {}, heading, {}}.at(-away).out.overlap) < 0) break;
    }
    const arrival<T> met = traveller<T>{seen, work.list, heading * -away, heading, {}}.run({});
    const T back = most(T{}, away - met.distance);
    const T apart = dot(toward, heading);
    const triple<T> on_a = witness_finder<T>{seen, met.out}.find() - seen.shift;
    return (on_a * apart + middle * back) * (1 / (apart + back));
  }
};

/// The point of A at one end that lies furthest along the leaning, given its way from the axis.
struct support_task {
  int end = 0;
  exact_vector outward;

  template <class T>
  void operator()(view<T>& seen, rounds&, readings& found) const {
    const solid<T>& own = seen[0];
    triple<T> p = own.end(end) + seen.lean(0) * own.radius;
    if (!is_null(outward.a))
      p = p + unit(seen.converted(outward, magnitude_of(outward))) * own.disc;
    found.add(T{});
    for (int k = 0; k < 2; ++k) found.add(p);
  }
};

/// How far A's furthest point is from B's one vertex.
struct furthest_task {
  template <class T>
  void operator()(view<T>& seen, rounds& work, readings& found) const {
    const solid<T>& own = seen[0];
    T farthest{};
    for (const int i : {0, 1}) {
      const triple<T> offset = own.end(i) - seen.vertex(1, 0);
      const T aside =
          length(cross(offset, own.axis)) + ((*work.approx.pair)[0].has_rim(i) ? own.disc : T{});
      farthest = most(farthest, square(aside) + square(dot(offset, own.axis)));
    }
    found.add(sqrt(farthest) + own.radius);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::curved
