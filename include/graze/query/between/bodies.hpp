// A shape or compound between two states, with its type erased, and the pairing of two such.
#pragma once

#include <graze/query/between/earliest.hpp>
#include <graze/query/compound/bounds.hpp>
#include <graze/query/compound/obstacles.hpp>
#include <graze/shape/posed.hpp>

#include <concepts>
#include <cstddef>
#include <optional>

namespace GRAZE_PER_TARGET::detail::kinetic {

template <Scalar S, Dimension D>
class moving_body {
 public:
  using window = std::optional<aabb<S, D>>;

  struct visitor {
    const void* f;
    bool (*call)(const void*, const moving_piece<S, D>&);
  };

  moving_body() = default;
  moving_body(const moving_body&) = delete;
  moving_body& operator=(const moving_body&) = delete;
  virtual ~moving_body() = default;

  /// Whether `f(piece)` holds for one of those that may pass through the window.
  template <class F>
  bool any(const window& within, const F& f) const {
    return scan(within, {&f, [](const void* own, const moving_piece<S, D>& piece) -> bool {
                           return (*static_cast<const F*>(own))(piece);
                         }});
  }

  /// Whether a window spares it any work.
  [[nodiscard]] virtual bool takes_windows() const = 0;
  /// Whether it has a search for them that needs no work beforehand.
  [[nodiscard]] virtual bool is_still() const { return takes_windows(); }

 private:
  [[nodiscard]] virtual bool scan(const window& within, visitor visit) const = 0;
};

template <Scalar S, Dimension D>
class moving_shape final : public moving_body<S, D> {
  using base = moving_body<S, D>;

 public:
  template <Shape T>
  moving_shape(const T& start, const T& end) : start_(core_of(start)), end_(core_of(end)) {}

  [[nodiscard]] piece_states<S, D> states() const { return {&start_, &end_}; }
  [[nodiscard]] errc fault() const { return states().fault(); }
  [[nodiscard]] bool takes_windows() const override { return false; }

 private:
  [[nodiscard]] bool scan(const typename base::window& /*within*/,
                          typename base::visitor visit) const override {
    const piece_source<S, D> unnamed;
    return visit.call(visit.f, {states(), &unnamed});
  }

  core<S, D> start_;
  core<S, D> end_;
};

template <class T>
bool are_same(const T& a, const T& b) {
  if constexpr (std::equality_comparable<T>) {
    return &a == &b || a == b;
  } else {
    return &a == &b;
  }
}

/// Pieces that stand still, or whose one pose moves.
template <Scalar S, Dimension D>
class rigid_body final : public moving_body<S, D> {
  using base = moving_body<S, D>;

 public:
  template <class T>
  rigid_body(const T& start, const T& end) : pieces_(start), matches_(are_same(start, end)) {}

  template <Compound T>
  rigid_body(const posed<T>& start, const posed<T>& end)
      : pieces_(start), matches_(are_same(start.shape(), end.shape())) {
    if (!same_value(start.frame(), end.frame())) end_ = end.frame();
  }

  explicit rigid_body(const obstacle_list<S, D>& still) : pieces_(still) {}

  /// For pieces whose outer frame is their owner's pose.
  rigid_body(const obstacle_list<S, D>& pieces, const pose<S, D>& end)
      : pieces_(pieces), end_(end) {}

  [[nodiscard]] errc fault() const { return matches_ ? errc{} : errc::mismatched_states; }
  [[nodiscard]] bool takes_windows() const override { return !end_; }

 private:
  [[nodiscard]] bool scan(const typename base::window& within,
                          typename base::visitor visit) const override {
    piece_source<S, D> source;
    const probe<S, D> wanted{.window = end_ ? std::nullopt : within, .source = &source};
    return pieces_.any(wanted, [&](const core<S, D>& piece) {
      if (!end_) return visit.call(visit.f, {{&piece, &piece}, &source});
      core<S, D> moved = piece;
      moved.frames[1] = *end_;
      return visit.call(visit.f, {{&piece, &moved}, &source});
    });
  }

  obstacle_list<S, D> pieces_;
  std::optional<pose<S, D>> end_;
  bool matches_ = true;
};

/// The `moving_body` for two values of T. One that can deform specialises this.
template <class T>
struct body_for : std::type_identity<rigid_body<scalar_of<T>, dimension_of<T>>> {};

template <Shape T>
struct body_for<T> : std::type_identity<moving_shape<scalar_of<T>, dimension_of<T>>> {};

template <Scalar S, Dimension D>
aabb<S, D> grown_outward(const aabb<S, D>& box, const S& margin) {
  if (sign(margin) == 0) return box;
  const auto all = make_vec<D>([&](std::size_t) { return margin; });
  return aabb<S, D>::from_min_max(sum_of(box.min(), -all, rounding::down).value,
                                  sum_of(box.max(), all, rounding::up).value);
}

/// A box round all that comes within `clearance` of the piece on its way, if one holds that.
template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<aabb<S, D>> window_of(const piece_states<S, D>& piece,
                                                   const S& clearance) {
  if (!piece.turns()) {
    const auto first = core_bounds(*piece.start), last = core_bounds(*piece.end);
    if (!first || !last) return std::nullopt;
    return grown_outward(merge(*first, *last), clearance);
  }
  core<S, D> unplaced = *piece.start;
  unplaced.frames[1] = {};
  const auto own = core_bounds(unplaced);
  if (!own) return std::nullopt;
  const auto corner = make_vec<D>(
      [&](std::size_t k) { return greater(magnitude(own->min()[k]), magnitude(own->max()[k])); });
  const measured<S> radius =
      measure<S>([&](auto lift) { return length_of(lift, lift(corner)); }, rounding::up);
  const measured<S> reach = sum_of(radius.value, scalar_policy<S>::spacing(radius), rounding::up);
  // A box that ends at the range's limit may stand for a larger one.
  if (radius.saturated || reach.saturated) return std::nullopt;
  const auto path = aabb<S, D>::from_min_max(piece.start->origin(), piece.end->origin());
  return grown_outward(grown_outward(path, reach.value), clearance);
}

template <Scalar S, Dimension D>
GRAZE_NOINLINE std::optional<between_hit<S, D>> meet_bodies(const moving_body<S, D>& a,
                                                            const moving_body<S, D>& b,
                                                            const question<S>& asked) {
  earliest_meeting<S, D> first{asked};
  const bool b_leads = (a.takes_windows() && !b.takes_windows()) || (a.is_still() && !b.is_still());
  const moving_body<S, D>& inner = b_leads ? a : b;
  (b_leads ? b : a).any({}, [&](const moving_piece<S, D>& own) {
    const auto within =
        inner.takes_windows() ? window_of(own.states, asked.clearance) : std::nullopt;
    return inner.any(within, [&](const moving_piece<S, D>& other) {
      return b_leads ? first.offer(other, own) : first.offer(own, other);
    });
  });
  return first.answer();
}

}  // namespace GRAZE_PER_TARGET::detail::kinetic
