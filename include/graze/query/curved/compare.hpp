// Orders the distances, depths or times of two pairs before rounding. What agrees to the goal of
// `rounds` is equal.
#pragma once

#include <graze/query/compound/first_piece.hpp>
#include <graze/query/convex/witness.hpp>
#include <graze/query/curved/casts.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <optional>

namespace GRAZE_PER_TARGET::detail::curved {

/// A quantity that gets sharper on demand.
template <Scalar S>
class evaluator {
  using found = finding<S, d3>;

 public:
  /// It lies within 2^slack of `value`.
  dyadic value;
  int slack = 0;
  bool is_last = false;

  evaluator(const found& wanted, number::arena& room) : found_(&wanted), room_(&room) {
    if (wanted.cores.curves() == nullptr) return;
    pair_.emplace(wanted);
    pair_->home = &room;
    work_.emplace(*pair_, reader<S>::scalar_resolution(&room), !wanted.members.holds_target);
    sharpen();
  }

  [[nodiscard]] bool is_curved() const { return pair_.has_value(); }
  [[nodiscard]] const rounds& work() const { return *work_; }

  void sharpen() {
    const bool moves = found_->what >= found::time;
    if (!(moves ? work_->advance(task_for(found_->members, 1)) : work_->advance(contact_task{1})))
      raise(errc::not_converged);
    is_last = work_->is_last;
    work_->found.lengthen();
    const auto& values = work_->found.values;
    int scale = work_->approx.power;
    value = abs(values[0].exact());
    if (moves) {
      const exact_vector motion = pair_->exact({datum::motion});
      scale -= magnitude_of(motion);
      if (found_->what == found::opposition) {
        const precise speed =
            precise{length_squared(motion.a), bits()} / precise{square(motion.d), bits()};
        scale = 2 * magnitude_of(motion) + 4;
        value = shifted((square(values[normal_slot + 3]) * speed).exact(), -scale);
      }
    }
    value.shift(scale);
    slack = scale + (is_last ? work_->grain : work_->error);
  }

  /// For a straight pair, whose quantity is a surd.
  GRAZE_NOINLINE void evaluate(int precision) {
    const auto number = [&](const auto& x) {
      const exact_length part = exact_length_of(x, room_);
      return precise{part.a, precision} / precise{part.d, precision};
    };
    const auto take = [&](const auto& x) {
      if (sign_of(number(x.d)) != 0)
        value = ((number(x.a) + number(x.b) * sqrt(number(x.c))) / number(x.d)).exact();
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
    value = abs(value);
    slack = std::numeric_limits<int>::min();
    is_last = true;
  }

  /// Enough for a straight pair to be no less sharp than this one.
  [[nodiscard]] int bits() const { return 512 - 2 * (is_last ? work_->grain : work_->error); }

 private:
  const found* found_;
  number::arena* room_;
  std::optional<source<S>> pair_;
  std::optional<rounds> work_;
};

template <Scalar S>
GRAZE_NOINLINE int compare_findings(const finding<S, d3>& first, const finding<S, d3>& second) {
  number::arena room;
  evaluator<S> x{first, room};
  evaluator<S> y{second, room};
  for (;;) {
    if (!x.is_curved()) x.evaluate(y.bits());
    if (!y.is_curved()) y.evaluate(x.bits());
    const dyadic gap = x.value - y.value;
    if (sign_of(gap) != 0 && top_bit(gap) > most(x.slack, y.slack) + 2) return sign_of(gap);
    if (x.is_last && y.is_last) return 0;
    if (!x.is_last) x.sharpen();
    if (!y.is_last) y.sharpen();
  }
}

/// The signs of the normal's parts along some vectors.
template <Scalar S>
GRAZE_NOINLINE std::array<int, 3> slopes_of(const finding<S, d3>& where,
                                            const core<S, d3>& triangle) {
  number::arena room;
  evaluator<S> found{where, room};
  const bool swapped = where.cores.a->curves == nullptr;
  source<S> edges{core_pair<S, d3>{swapped ? where.cores.b : where.cores.a, &triangle}};
  edges.home = &room;
  for (;; found.sharpen()) {
    const rounds& work = found.work();
    const auto& n = work.found.values;
    const triple<dyadic> normal{n[normal_slot].exact(), n[normal_slot + 1].exact(),
                                n[normal_slot + 2].exact()};
    std::array<int, 3> out{};
    bool sure = true;
    for (int k = 0; k < 3; ++k) {
      const triple<dyadic> edge = edges.exact({datum::edge, 1, k, (k + 1) % 3}).a;
      const dyadic rise = dot(normal, edge);
      if (sign_of(rise) == 0) continue;
      const int size = top_bit(rise) - magnitude_of({edge, {1, 0}});
      if (size > (work.is_last ? work.grain : work.error) + 4) {
        out[static_cast<std::size_t>(k)] = swapped ? -sign_of(rise) : sign_of(rise);
      } else {
        sure = sure && size < rounds::quick_blur;
      }
    }
    if (sure || work.is_last) return out;
  }
}

}  // namespace GRAZE_PER_TARGET::detail::curved
