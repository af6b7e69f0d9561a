// Results in the order of an exact measurement, and of their keys where that ties.
//
// A ranker has a `region` with `soonest` and `latest` bounds for a cover; `measure(object)`, an
// optional result; `value(result)`, its rounded measurement; and `compare(object, result, object,
// result)`, the exact order. An item is an aggregate of a handle and a result.
#pragma once

#include <graze/scene/tree/store.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>

namespace graze::detail::broad {

/// The order of two results. It is worked out exactly only if their rounded values leave it open.
template <class Ranker, class T, class Result>
int order_of(const Ranker& ranker, const T& a, const Result& on_a, const T& b, const Result& on_b) {
  const auto x = Ranker::value(on_a);
  const auto y = Ranker::value(on_b);
  if constexpr (ExactScalar<decltype(x.value)>) {
    const bracket first = bracket_of(x);
    const bracket second = bracket_of(y);
    if (first.high < second.low) return -1;
    if (second.high < first.low) return 1;
    return unwrap(a, b,
                  [&](const auto& p, const auto& q) { return ranker.compare(p, on_a, q, on_b); });
  } else {
    return compare(x.value, y.value);
  }
}

template <class Item, class Selection, class Ranker>
class ranking {
 public:
  ranking(const Selection& from, const Ranker& ranker) : from_(&from), ranker_(&ranker) {}

  [[nodiscard]] std::optional<Item> first() const {
    std::optional<Item> best;
    double horizon = endless;
    const auto gauge = [&](const auto& box) { return ranker_->region.soonest(box); };
    from_->all->places.near_first(gauge, horizon, [&](slot at) {
      const auto found = measure(at);
      if (!found || (best && !before(*found, *best))) return;
      best = found;
      horizon = bracket_round(*best).high;
    });
    return best;
  }

  template <class Out>
  listing list(Out& out) const {
    if constexpr (Buffer<Out, Item>) {
      return fill(out, {});
    } else {
      outlet<Item, Out> sink{out};
      stream(sink);
      return sink.done();
    }
  }

 private:
  /// How far a list has got.
  struct mark {
    std::optional<Item> last{};
    bool ties_done = false;
  };

  [[nodiscard]] std::optional<Item> measure(slot at) const {
    const tree_handle handle = from_->all->handle(at);
    if (!from_->filter(handle)) return std::nullopt;
    const auto found = unwrap(from_->all->object(at),
                              [&](const auto& object) { return ranker_->measure(object); });
    if (!found) return std::nullopt;
    return Item{handle, *found};
  }

  static bracket bracket_round(const Item& item) {
    const auto& [handle, found] = item;
    return bracket_of(Ranker::value(found));
  }

  [[nodiscard]] int order(const Item& a, const Item& b) const {
    const auto& [first, on_first] = a;
    const auto& [second, on_second] = b;
    if (first == second) return 0;
    return order_of(*ranker_, from_->all->object(first), on_first, from_->all->object(second),
                    on_second);
  }

  [[nodiscard]] bool before(const Item& a, const Item& b) const {
    const int found = order(a, b);
    return found != 0 ? found < 0 : a.handle.key() < b.handle.key();
  }

  [[nodiscard]] bool is_past(const Item& item, const mark& done) const {
    if (!done.last) return true;
    return done.ties_done ? order(*done.last, item) < 0 : before(*done.last, item);
  }

  listing fill(std::span<Item> room, const mark& done) const {
    shortlist kept{room, [this](const Item& a, const Item& b) { return before(a, b); }};
    const double floor = done.last ? bracket_round(*done.last).low : 0;
    double horizon = endless;
    const auto gauge = [&](const auto& box) {
      return floor > 0 && ranker_->region.latest(box) < floor ? never
                                                              : ranker_->region.soonest(box);
    };
    from_->all->places.near_first(gauge, horizon, [&](slot at) {
      const auto found = measure(at);
      if (!found || !is_past(*found, done)) return;
      kept.offer(*found);
      if (room.empty()) horizon = -1;
      if (kept.last() != nullptr) horizon = bracket_round(*kept.last()).high;
    });
    return kept.finish();
  }

  /// A page at a time. The first is short, since many callers want only a few.
  template <class Sink>
  void stream(Sink& sink) const {
    std::array<Item, 48> page;
    mark done;
    for (std::size_t size = 4;; size = page.size()) {
      const listing got = fill(std::span{page}.first(size), done);
      for (std::size_t i = 0; i < got.size; ++i) {
        if (sink.put(page[i])) return;
      }
      if (!got.cut_short) return;
      done = {page[size - 1], order(page[0], page[size - 1]) == 0};
      if (done.ties_done && stream_ties(*done.last, sink)) return;
    }
  }

  /// A long tie goes by key alone, where pages would measure all of it again and again.
  template <class Sink>
  bool stream_ties(const Item& last, Sink& sink) const {
    const bracket range = bracket_round(last);
    const auto region = [&](const auto& box) {
      return ranker_->region.soonest(box) <= range.high && ranker_->region.latest(box) >= range.low;
    };
    const auto report = [&](slot at) {
      const auto found = measure(at);
      return found && order(last, *found) == 0 && sink.put(*found);
    };
    const auto next = last.handle.key() + 1;
    return next != 0 && from_->all->places.any_by_key_in(region, report, next);
  }

  const Selection* from_;
  const Ranker* ranker_;
};

template <class Item, class Objects, class Ranker>
std::optional<Item> first_ranked(const Objects& scene, const Ranker& ranker) {
  auto from = scene.selection();
  return ranking<Item, decltype(from), Ranker>{from, ranker}.first();
}

template <class Item, class Objects, class Ranker, class Out>
listing list_ranked(const Objects& scene, const Ranker& ranker, Out& out) {
  auto from = scene.selection();
  return ranking<Item, decltype(from), Ranker>{from, ranker}.list(out);
}

}  // namespace graze::detail::broad
