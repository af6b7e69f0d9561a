// The first moment at which two moving pieces touch, or begin to penetrate.
//
// Each feature's event is a polynomial in the time. At a first touch, some feature holds its foot
// strictly inside, and its event has a root. That event is not zero throughout, or they would have
// touched before. So coplanar and collapsed motion needs no method of its own: it falls to the
// features of fewer dimensions. Penetration begins at a root too, and is judged just after it.
#pragma once

#include <graze/query/between/separation.hpp>
#include <graze/query/between/swept_boxes.hpp>

#include <cstddef>
#include <optional>
#include <utility>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

struct goal {
  bool strict = false;
  /// Any meeting will do, and not only the first.
  bool only_decide = false;
  /// Meetings after this time may be missed.
  double limit = 1;
};

template <std::size_t N>
struct meeting {
  bool started_inside = false;
  moment<N> time{};
  /// All that meet then, in an order that may depend on the filter.
  small_vector<feature, 4> features{};
};

/// For a stencil whose first touch is known to be at that root of its volume, off the borders.
template <std::size_t N>
meeting<N> crossing_of(const moving_pair<N>& pair, const number::root_bracket& time) {
  const auto whole = [&](std::size_t side) {
    return pair.skeletons[side].of(pair.skeletons[side].vertex_count() - 1).front();
  };
  const feature all{{whole(0), whole(1)}};
  meeting<N> out{false, pair.moment_in(time, all)};
  out.features.push(all);
  return out;
}

template <std::size_t N>
class meeting_search {
 public:
  GRAZE_NOINLINE static std::optional<meeting<N>> run(moving_pair<N>& pair, const goal& wanted) {
    meeting_search search{pair, wanted};
    if (search.starts_inside()) return meeting<N>{true, pair.moment_in({0, 0})};
    search.scan();
    return std::move(search.best_);
  }

 private:
  meeting_search(moving_pair<N>& pair, const goal& wanted)
      : pair_(&pair), goal_(wanted), boxes_(pair) {}

  bool starts_inside() {
    if (!boxes_.may_start_together()) return false;
    const moment<N> start = pair_->moment_in({0, 0});
    separation_test<N> test{*pair_, start, when::at};
    if (test.penetrates()) return true;
    if (!pair_->has_reach && (goal_.strict || test.is_surely_apart())) return false;
    for (std::size_t level = 0; level < N; ++level) {
      if (boxes_.any_feature(0, level, [&](const feature& f) { return holds_at(start, f); })) {
        return true;
      }
    }
    return false;
  }

  bool holds_at(const moment<N>& m, const feature& f) {
    if (pair_->foot_side(m, when::at, f, true) < 0) return false;
    const bool reaches = pair_->has_reach
                             ? pair_->event_sign(m, when::at, f) < (goal_.strict ? 0 : 1)
                             : is_on_span(m, f, N);
    return reaches && pair_->foot_side(m, when::at, f) > 0;
  }

  /// Whether all residuals vanish, given that the one numbered `known` does.
  bool is_on_span(const moment<N>& m, const feature& f, std::size_t known) {
    const std::size_t count = residual_count<N>(f);
    for (std::size_t k = 0; k < count && m.rough; ++k) {
      if (k != known && sure_sign(pair_->event(*m.rough, f, k)) != 0) return false;
    }
    for (std::size_t k = 0; k < count; ++k) {
      if (k != known && pair_->time_of(m).sign_beside(pair_->event(pair_->exact(), f, k)) != 0) {
        return false;
      }
    }
    return true;
  }

  void scan() {
    const auto& [a, b] = pair_->skeletons;
    const std::size_t freedom = a.vertex_count() + b.vertex_count() - 2;
    if (goal_.strict && !pair_->has_reach && freedom < N) return;
    // Without a reach, a smaller feature is met only on the border of a larger one.
    needs_borders_ = pair_->has_reach || freedom < N - 1;
    for (std::size_t level = N; level-- > 0;) {
      for (std::size_t period = 0; period < boxes_.periods(); ++period) {
        from_ = boxes_.start_of(period);
        if (from_ > goal_.limit) break;
        const auto settles = [&](const feature& f) {
          follow(f);
          return goal_.only_decide && best_;
        };
        if (boxes_.any_feature(period, level, settles)) return;
      }
      if (!needs_borders_) return;
    }
  }

  void follow(const feature& f) {
    const std::size_t count = pair_->has_reach ? 1 : residual_count<N>(f);
    for (std::size_t k = 0; k < count && pair_->rough; ++k) {
      if (follow_roughly(f, k)) return;
    }
    for (std::size_t k = 0; k < count; ++k) {
      const number::polynomial event = pair_->event(pair_->exact(), f, k);
      if (!event.is_zero()) return follow_exactly(f, k, event);
    }
    needs_borders_ = needs_borders_ || !goal_.strict;
  }

  /// False if the enclosures cannot tell the roots.
  GRAZE_NOINLINE bool follow_roughly(const feature& f, std::size_t component) {
    if (!paths_) paths_.emplace(*pair_->rough);
    const rough_polynomial<N> event = pair_->event(*paths_, f, component);
    bool is_settled = true;
    event.any_bracket([&](const number::root_bracket& span) {
      if (span.low > goal_.limit) return true;
      if (span.high < from_) return false;
      if (span.before != 0) {
        if (event.side_of_root(span, from_) < 0) return false;
        if (event.side_of_root(span, goal_.limit) > 0) return true;
        const number::root_bracket root = event.narrowed(span);
        return root.low > goal_.limit || offer(pair_->moment_in(root, f, component), f, component);
      }
      is_settled = pair_->foot_side(pair_->moment_in(span), when::at, f, true) < 0;
      return !is_settled;
    });
    return is_settled;
  }

  GRAZE_NOINLINE void follow_exactly(const feature& f, std::size_t component,
                                     const number::polynomial& event) {
    const number::dyadic end{number::one{}};
    const auto meets_at = [&](number::algebraic time) {
      return offer(pair_->moment_at(std::move(time)), f, component);
    };
    if (goal_.strict && sign_of(event[0]) == 0 && meets_at(number::algebraic{{}})) return;
    for (number::algebraic& root : unit_roots(event)) {
      if (meets_at(std::move(root))) return;
    }
    if (!goal_.strict && sign_of(event(end)) == 0) meets_at(number::algebraic{end});
  }

  /// Takes a root of the feature's event if they meet then. True if its later roots do not matter.
  GRAZE_NOINLINE bool offer(moment<N> m, const feature& f, std::size_t component) {
    if (m.span.low > goal_.limit) return true;
    if (!(goal_.strict ? enters(m, f) : touches(m, f, component))) return false;
    const int order = best_ ? pair_->order(m, *pair_, best_->time) : -1;
    if (order < 0) {
      goal_.limit = std::min(goal_.limit, m.span.high);
      best_ = meeting<N>{false, std::move(m)};
    }
    if (order <= 0) best_->features.push(f);
    return true;
  }

  bool touches(const moment<N>& m, const feature& f, std::size_t component) {
    if (!pair_->has_reach && !is_on_span(m, f, component)) return false;
    const int side = pair_->foot_side(m, when::at, f);
    needs_borders_ = needs_borders_ || side == 0;
    return side > 0;
  }

  bool enters(const moment<N>& m, const feature& f) {
    const int side = pair_->foot_side(m, when::after, f);
    if (pair_->has_reach) return side > 0 && pair_->event_sign(m, when::after, f) < 0;
    if (side < 0) return false;
    // To cross the inside of a feature is to enter or to leave, and leaving is never first.
    separation_test<N> test{*pair_, m, when::after};
    if (m.span.before != 0 && pair_->foot_side(m, when::at, f, true) > 0 &&
        test.surely_has_depth(f)) {
      return true;
    }
    return closes_gap(m, f) && test.penetrates();
  }

  /// A feature's event also vanishes where the feature collapses, as when two edges pass through
  /// being parallel. Its elements then meet only if their distance tends to zero.
  bool closes_gap(const moment<N>& m, const feature& f) {
    if (m.rough && sure_sign(feature_view{*m.rough, f}.distance_squared()[1]) > 0) return true;
    auto [top, bottom] = feature_view{pair_->exact(), f}.distance_squared();
    number::algebraic& time = pair_->time_of(m);
    // Neither is zero throughout, since the event is not.
    while (time.sign_beside(bottom) == 0) top = top.derivative(), bottom = bottom.derivative();
    return time.sign_beside(top) == 0;
  }

  moving_pair<N>* pair_;
  goal goal_;
  swept_boxes<N> boxes_;
  std::optional<placement<rough_polynomial<N>, tracked, N>> paths_;
  std::optional<meeting<N>> best_;
  /// The features in hand cannot meet before this time.
  double from_ = 0;
  bool needs_borders_ = false;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
