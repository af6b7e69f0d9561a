// Boxes round the paths of two pieces' vertices, for each of a few equal periods, and the features
// that they leave in play. If a piece turns, the periods only cover the time for which balls round
// the two meet.
#pragma once

#include <graze/query/between/moving_pair.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

template <std::size_t N>
struct rough_box {
  std::array<double, N> low{};
  std::array<double, N> high{};

  static rough_box round(const column<tracked, N>& p) {
    rough_box out;
    for (std::size_t k = 0; k < N; ++k) {
      out.low[k] = lower_bound(p[k]);
      out.high[k] = upper_bound(p[k]);
    }
    return out;
  }

  void merge(const rough_box& other) {
    for (std::size_t k = 0; k < N; ++k) {
      low[k] = std::min(low[k], other.low[k]);
      high[k] = std::max(high[k], other.high[k]);
    }
  }

  /// Holds each point of it plus one of the other's, plus up to `margin` on each axis.
  [[nodiscard]] rough_box plus(const rough_box& other, double margin) const {
    rough_box out;
    for (std::size_t k = 0; k < N; ++k) {
      out.low[k] = number::sum_below(low[k], other.low[k], -margin);
      out.high[k] = -number::sum_below(-high[k], -other.high[k], -margin);
    }
    return out;
  }

  [[nodiscard]] bool meets(const rough_box& other) const {
    bool all = true;
    for (std::size_t k = 0; k < N; ++k) all &= low[k] <= other.high[k] && other.low[k] <= high[k];
    return all;
  }
};

template <std::size_t N>
struct moving_ball {
  line<column<tracked, N>> centre;
  double radius = 0;
};

/// One that holds the piece all the way. If the piece turns, it is about the centre of the turn.
template <std::size_t N>
GRAZE_WHOLE moving_ball<N> ball_round(const piece_motion<tracked, N>& piece) {
  line<column<tracked, N>> centre{};
  if (!piece.turns) {
    for (const auto& path : piece.vertices) {
      centre = {centre.start + path.start, centre.step + path.step};
    }
    const tracked share = number::exactly_tracked(1 / static_cast<double>(piece.vertices.size()));
    centre = {centre.start * share, centre.step * share};
  }
  double most = 0;
  for (const auto& path : piece.vertices) {
    const auto arm = path.start - centre.start;
    most = std::max(most, upper_bound(length_squared(arm)));
    if (piece.turns) continue;
    most = std::max(most, upper_bound(length_squared(arm + (path.step - centre.step))));
  }
  return {piece.turns ? piece.position : centre, upper_bound(sqrt(number::exactly_tracked(most)))};
}

/// Bounds on the first and the last time, from 0 to 1. They are out of order if there is none.
template <std::size_t N>
GRAZE_WHOLE std::array<double, 2> when_balls_meet(const pair_motion<tracked, N>& motion) {
  const moving_ball<N> a = ball_round(motion.pieces[0]), b = ball_round(motion.pieces[1]);
  const tracked reach =
      number::exactly_tracked(a.radius) + number::exactly_tracked(b.radius) + motion.reach;
  const auto gap = b.centre.start - a.centre.start, closing = a.centre.step - b.centre.step;
  const tracked speed = dot(closing, closing), approach = dot(gap, closing);
  const tracked spread = approach * approach - speed * (dot(gap, gap) - reach * reach);
  if (upper_bound(spread) < 0) return {1, 0};
  const tracked half = sqrt(spread);
  return {std::max(0.0, lower_bound((approach - half) / speed)),
          std::min(1.0, upper_bound((approach + half) / speed))};
}

/// Without a filter there is one period, and all boxes meet.
template <std::size_t N>
class swept_boxes {
  using box = rough_box<N>;

 public:
  GRAZE_NOINLINE explicit swept_boxes(const moving_pair<N>& pair)
      : pair_(&pair),
        first_b_(pair.skeletons[0].vertex_count()),
        stride_(first_b_ + pair.skeletons[1].vertex_count()) {
    if (pair.rough && (pair.rough->pieces[0].turns || pair.rough->pieces[1].turns)) {
      const bool is_endless = pair.skeletons[0].is_endless() || pair.skeletons[1].is_endless();
      const auto [from, to] = is_endless ? std::array{0.0, 1.0} : when_balls_meet(*pair.rough);
      periods_ = from <= to ? most : 0;
      for (std::size_t k = 0; k < most; ++k) {
        times_[k] = from + (to - from) * (static_cast<double>(k) / most);
      }
      times_[most] = to;
    }
    if (periods_ == 0) return;
    boxes_.grow_to((periods_ + 1) * stride_);
    if (pair.rough) step(*pair.rough);
  }

  [[nodiscard]] std::size_t periods() const { return periods_; }
  [[nodiscard]] double start_of(std::size_t period) const { return times_[period]; }
  [[nodiscard]] bool may_start_together() const {
    return periods_ > 0 && !(times_[0] > 0) && starts_[0].meets(starts_[1]);
  }

  /// Whether `visit(feature)` holds for one of that level that first comes into play in the period.
  template <class Visit>
  bool any_feature(std::size_t period, std::size_t level, const Visit& visit) {
    while (pair_->rough && steps_ < period + 2) step(*pair_->rough);
    if (!may_meet(period)) return false;
    for (std::size_t own = 0; own <= level; ++own) {
      near_.clear();
      for (const element& b : pair_->skeletons[1].of(level - own)) {
        const box round = box_of(period, 1, b);
        if (round.meets(wholes_[period][0])) near_.push({&b, round});
      }
      for (const element& a : pair_->skeletons[0].of(own)) {
        const box round = box_of(period, 0, a);
        if (!round.meets(wholes_[period][1])) continue;
        for (const auto& [b, other] : near_) {
          if (round.meets(other) && is_new(period, a, *b) && visit(feature{{a, *b}})) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t most = 4;

  struct boxed {
    const element* which;
    box round;
  };

  /// A piece at the end of the last period that has its boxes.
  struct state {
    box place{};
    std::array<tracked, 2 * (N - 1)> quaternion{};
    tracked norm{};
    /// No vertex is further from the centre of the turn.
    double radius = 0;
  };

  [[nodiscard]] bool may_meet(std::size_t period) const {
    return wholes_[period][0].meets(wholes_[period][1]);
  }

  [[nodiscard]] box box_of(std::size_t period, std::size_t side, const element& e) const {
    const box* const row = &boxes_[period * stride_ + side * first_b_];
    box out = row[e.ids[0]];
    for (std::size_t i = 1; i < e.count; ++i) out.merge(row[e.ids[i]]);
    return out;
  }

  [[nodiscard]] bool is_new(std::size_t period, const element& a, const element& b) const {
    for (std::size_t earlier = 0; earlier < period; ++earlier) {
      if (may_meet(earlier) && box_of(earlier, 0, a).meets(box_of(earlier, 1, b))) return false;
    }
    return true;
  }

  /// Boxes the vertices at the next end of a period, and their paths since the last.
  GRAZE_WHOLE void step(const pair_motion<tracked, N>& motion) {
    const tracked t = number::exactly_tracked(times_[steps_]);
    for (std::size_t side = 0; side < 2; ++side) {
      const piece_motion<tracked, N>& piece = motion.pieces[side];
      box* const row = &boxes_[steps_ * stride_ + side * first_b_];
      tracked margin = side == 0 ? motion.reach : tracked{};
      box passed = last_[side].place;
      if (piece.turns) {
        margin = margin + turn_to(piece, t, last_[side], row);
        passed = steps_ == 0 ? last_[side].place : passed;
        passed.merge(last_[side].place);
      } else {
        for (std::size_t i = 0; const auto& path : piece.vertices) {
          row[i++] = box::round(path.start + path.step * t);
        }
      }
      box& all = steps_ == 0 ? starts_[side] : wholes_[steps_ - 1][side];
      const double most_off =
          pair_->skeletons[side].is_endless() ? number::infinite_double : upper_bound(margin);
      for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
        box swept = row[i];
        if (steps_ > 0) swept.merge(*(row + i - stride_));
        if (piece.turns || most_off > 0) swept = swept.plus(passed, most_off);
        if (steps_ > 0) *(row + i - stride_) = swept;
        if (i == 0) all = swept;
        all.merge(swept);
      }
    }
    ++steps_;
  }

  /// Boxes the turned vertices, and says how far their arcs since `last` stray from the chords. A
  /// vertex turns about one axis by half a turn at most, so that is the sagitta.
  tracked turn_to(const piece_motion<tracked, N>& piece, tracked t, state& last, box* row) const {
    const tracked unit{number::one{}};
    tracked agreement;
    for (std::size_t k = 0; k < last.quaternion.size(); ++k) {
      const tracked part = piece.quaternion[k].start + piece.quaternion[k].step * t;
      agreement = agreement + part * std::exchange(last.quaternion[k], part);
    }
    auto matrix = turn_of(last.quaternion);
    const tracked shrink = unit / matrix.norm, old_norm = std::exchange(last.norm, matrix.norm);
    for (auto& entries : matrix.rows) entries = entries * shrink;
    last.place = box::round(piece.position.start + piece.position.step * t);
    for (std::size_t i = 0; const auto& path : piece.vertices) {
      row[i++] = box::round(matrix * path.start);
    }
    if (steps_ == 0) {
      last.radius = ball_round(piece).radius;
      return {};
    }
    return (unit - agreement / sqrt(old_norm * last.norm)) * number::exactly_tracked(last.radius);
  }

  const moving_pair<N>* pair_;
  std::size_t first_b_;
  std::size_t stride_;
  std::size_t periods_ = 1;
  std::size_t steps_ = 0;
  std::array<state, 2> last_{};
  std::array<double, most + 1> times_{0, 1};
  small_vector<box, (most + 1) * 2 * few_vertices> boxes_;
  std::array<std::array<box, 2>, most> wholes_{};
  std::array<box, 2> starts_{};
  small_vector<boxed, (N == 2 ? 1 : 3) * few_vertices> near_;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
