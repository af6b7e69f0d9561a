// Orders the distances, depths or times of two pairs, before rounding.
#pragma once

#include <graze/query/compound/first_piece.hpp>
#include <graze/query/convex/witness.hpp>
#include <graze/query/curved/casts.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace GRAZE_PER_TARGET::detail::curved {

/// The sign of a vector along a way's normal, if that takes no long arithmetic on the normal.
template <Measuring T>
GRAZE_NOINLINE std::optional<int> plain_slope(const view<T>& seen, const way<T>& out,
                                              const triple<dyadic>& v) {
  if (is_null(v)) return 0;
  const exact_vector whole{v, {1, 0}};
  if (const auto sign = quick_sign(dot(out.normal, seen.converted(whole, magnitude_of(whole)))))
    return sign;
  const feature& by = out.by.b;
  const auto edge = [&](int j) { return seen.pair().exact({datum::edge, 1, by.i, j}).a; };
  if (by.kind == feature::plane)
    return sign_of(dot(cross(edge(by.j), edge(by.k)), v)) * (by.flipped ? 1 : -1);
  if (by.kind == feature::edge && is_null(cross(edge(by.j), v))) return 0;
  return std::nullopt;
}

/// Whether another straight B, beside the same A, plainly lies as low along the way as this one.
/// Its overlap is then no greater, and its time no earlier.
template <Measuring T>
GRAZE_NOINLINE bool also_bounds(const view<T>& seen, const way<T>& out, const geometry& other) {
  const face<T> lowest{seen, 1, out};
  const exact_vector base = seen.pair().exact({datum::vertex, 1, lowest.corners.members[0]});
  bool touches = false;
  for (int i = -other[1].directions; i < other[1].vertices; ++i) {
    const exact_vector step =
        i < 0 ? other.exact({datum::edge, 1, 0, i}) : other.exact({datum::vertex, 1, i}) - base;
    const int slope = plain_slope(seen, out, step.a).value_or(-1);
    if (slope < 0) return false;
    touches = touches || (i >= 0 && slope == 0);
  }
  return touches;
}

/// One of the two quantities.
template <Scalar S>
class evaluator {
  using found = finding<S, d3>;

 public:
  template <Measuring T>
  struct reading {
    /// Times 2^power.
    T value{};
    int power = 0;
    std::optional<view<T>> seen{};
    way<T> out{};
  };

  GRAZE_NOINLINE evaluator(const found& wanted, number::arena& room) : found_(&wanted) {
    if (wanted.cores.curves() == nullptr) {
      read_surd(room);
    } else {
      work_.emplace(wanted, room);
      if (wanted.what >= found::time) cast_.emplace(*work_, wanted.members);
    }
  }

  [[nodiscard]] const geometry& pair() const { return work_->pair; }

  template <Measuring T>
  GRAZE_NOINLINE reading<T> read(arithmetic<T>& in) {
    if (!work_) {
      const auto part = [&](std::size_t k) { return in(surd_[k].a) / in(surd_[k].d); };
      if (sign_of(surd_[3].a) == 0) return {};
      return {abs((part(0) + part(1) * sqrt(part(2))) / part(3))};
    }
    reading<T> got{{}, work_->approx.power, work_->view_in(in)};
    view<T>& seen = *got.seen;
    got.out = cast_ ? cast_->arrive(seen) : least_overlap(seen, work_->search);
    if (found_->what == found::opposition) {
      got.value = square(dot(got.out.normal, seen.heading));
      got.power = 2 * cast_->scale;
    } else if (cast_) {
      got.value = seen.gone;
      got.power -= cast_->scale;
    } else if (!found_->members.holds_target) {
      got.value = negated_if(found_->what == found::distance, got.out.overlap + seen.reach);
    }
    return got;
  }

  /// Whether both pairs have the same A, motion and radii, and a straight B that is quick to read.
  [[nodiscard]] bool is_beside(const evaluator& other) const {
    if (!work_ || !other.work_) return false;
    const source<S>&own = work_->pair, &its = other.work_->pair;
    const auto is_small = [](const outline& b) {
      return b.kind == form::straight && b.vertices <= 8;
    };
    const auto agrees = [&](datum::kinds what) {
      return is_null((own.exact({what}) - its.exact({what})).a);
    };
    return &own.shape(0) == &its.shape(0) && is_small(own[1]) && is_small(its[1]) &&
           agrees(datum::sizes) && agrees(datum::motion);
  }

 private:
  /// A straight pair's quantity is a surd.
  GRAZE_NOINLINE void read_surd(number::arena& room) {
    const auto take = [&](const auto& x) {
      surd_ = {exact_length_of(x.a, &room), exact_length_of(x.b, &room),
               exact_length_of(x.c, &room), exact_length_of(x.d, &room)};
    };
    exactly<S>([&](auto lift) {
      const auto& [what, cores, members, depth_sign, lean, by_plane] = *found_;
      if (what == found::opposition) {
        take(of_arrival(lift, cores, members, [](const auto& to) { return opposition_at(to); }));
      } else if (what == found::time) {
        take(of_arrival(lift, cores, members,
                        [&](const auto& to) { return to.t.times(lift.unit(S{1})); }));
      } else {
        take(depth_of(lift, cores,
                      minimum_translation<S, d3>{members, what == found::depth ? depth_sign : -1}));
      }
    });
  }

  const found* found_;
  std::optional<measuring<S>> work_;
  std::optional<cast> cast_;
  std::array<exact_length, 4> surd_{};
};

/// `ask(arithmetic)` in the first numbers that leave no doubt.
template <class Ask>
auto decide_by(number::arena& room, const Ask& ask) {
  arithmetic<tracked> quick{&room};
  if (const auto found = ask(quick); !quick.doubt) return found;
  arithmetic<tracked_quad> fine{&room};
  if (const auto found = ask(fine); !fine.doubt) return found;
  arithmetic<lazy_real> in{&room};
  return ask(in);
}

/// The same distance or depth, with two curved shapes in an order of their own. A pair and its
/// reverse then have one formula, where two can take minutes to show equal.
template <Scalar S>
GRAZE_NOINLINE finding<S, d3> in_own_order(finding<S, d3> found, number::arena& room) {
  core_pair<S, d3>& cores = found.cores;
  if (found.what >= finding<S, d3>::time || cores.a->curves == nullptr ||
      cores.b->curves == nullptr)
    return found;
  source<S> both{cores};
  both.home = &room;
  int order = int{cores.a->pointed} - int{cores.b->pointed};
  for (const datum::kinds what : {datum::sizes, datum::edge}) {
    const exact_vector gap = both.exact({what, 0, 0, 1}) - both.exact({what, 1, 0, 1});
    for (std::size_t k = 0; k < 3 && order == 0; ++k) order = sign_of(gap.a[k]);
  }
  if (order > 0) std::swap(cores.a, cores.b);
  return found;
}

template <Scalar S>
GRAZE_NOINLINE int compare_findings(const finding<S, d3>& left, const finding<S, d3>& right) {
  measuring_arena room;
  const finding<S, d3> first = in_own_order(left, room), second = in_own_order(right, room);
  evaluator<S> x{first, room}, y{second, room};
  return decide_by(room, [&](auto& in) {
    const auto p = x.read(in);
    if (in.doubt) return 0;
    const auto q = y.read(in);
    if (in.doubt) return 0;
    const auto gap = shifted(p.value, p.power - q.power) - q.value;
    if (const auto sign = quick_sign(gap)) return *sign;
    // The pieces of a mesh share features, so most ties need no arithmetic.
    const auto crosses = [&](const auto& got) {
      return first.what < finding<S, d3>::time ||
             quick_sign(dot(got.out.normal, got.seen->heading)) == 1;
    };
    if (x.is_beside(y) && crosses(p) && crosses(q) && also_bounds(*p.seen, p.out, y.pair()) &&
        also_bounds(*q.seen, q.out, x.pair()))
      return 0;
    return in.sign(gap);
  });
}

/// The signs of the normal's parts along a triangle's edges.
template <Scalar S>
GRAZE_NOINLINE std::array<int, 3> slopes_of(const finding<S, d3>& where,
                                            const core<S, d3>& triangle) {
  measuring_arena room;
  evaluator<S> found{where, room};
  const bool swapped = where.cores.a->curves == nullptr;
  source<S> edges{core_pair<S, d3>{swapped ? where.cores.b : where.cores.a, &triangle}};
  edges.home = &room;
  return decide_by(room, [&](auto& in) {
    const auto got = found.read(in);
    std::array<int, 3> out{};
    for (int k = 0; k < 3 && !in.doubt; ++k) {
      const exact_vector edge = edges.exact({datum::edge, 1, k, (k + 1) % 3});
      auto slope = plain_slope(*got.seen, got.out, edge.a);
      if (!slope)
        slope = in.sign(dot(got.out.normal, got.seen->converted(edge, magnitude_of(edge))));
      out[static_cast<std::size_t>(k)] = swapped ? -*slope : *slope;
    }
    return out;
  });
}

}  // namespace GRAZE_PER_TARGET::detail::curved
