// Results in the order of an exact measurement, and of their keys where that ties.
//
// A ranker has `measure(object)`, an optional result; `value(result)`, its rounded measurement; and
// `compare(object, result, object, result)`, the exact order. A source, which is a tree's or a
// batch's, makes items of the results at its places:
//
//   measure(place)                     an optional item; `remeasure` is for one that is known
//   key(item), bracket_round(item)
//   order(item, item)                  the exact order, without the keys
//   scan(floor, horizon, visit)        visits at least the places with results between the two;
//                                      `visit` may lower the horizon
//   any_by_key(bracket, test, first)   the same in the order of the keys, from `first` on
#pragma once

#include <graze/scene/output.hpp>
#include <graze/scene/tree/object.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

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

template <class Source>
class ranking {
  using item = typename Source::item;
  using place = typename Source::place;

 public:
  explicit ranking(const Source& from) : from_(&from) {}

  [[nodiscard]] std::optional<item> first() const {
    std::optional<item> best;
    double horizon = endless;
    from_->scan(0, horizon, [&](place at) {
      const auto found = from_->measure(at);
      if (!found || (best && !before(*found, *best))) return;
      best = found;
      horizon = Source::bracket_round(*best).high;
    });
    return best;
  }

  template <class Out>
  listing list(Out& out) const {
    if constexpr (Buffer<Out, item>) {
      mark start;
      return fill(room_in<item>(out), start);
    } else {
      outlet<item, Out> sink{out};
      stream(sink);
      return sink.done();
    }
  }

 private:
  /// How far a list has got.
  struct mark {
    std::optional<item> last{};
    bool ties_done = false;
    /// How many results the last search found that came no later than `last`.
    std::size_t wasted = 0;

    [[nodiscard]] double floor() const { return last ? Source::bracket_round(*last).low : 0; }
  };

  /// A result in little room: its place, and its bracket less a floor, rounded to floats.
  struct stub {
    place at;
    float low;
    float high;
  };

  /// The pages are on the stack, below a search that may need most of its 64 KiB.
  static constexpr std::size_t short_page = 48;
  static constexpr std::size_t long_page = std::size_t{8192} / sizeof(stub);

  [[nodiscard]] bool before(const item& a, const item& b) const {
    const int found = from_->order(a, b);
    return found != 0 ? found < 0 : Source::key(a) < Source::key(b);
  }

  [[nodiscard]] bool is_past(const item& found, const mark& done) const {
    if (!done.last) return true;
    return done.ties_done ? from_->order(*done.last, found) < 0 : before(*done.last, found);
  }

  /// Offers `keep(place, item)` to the shortlist for each result past the mark. Nothing matters
  /// beyond the `reach` of the last that it keeps.
  template <class Shortlist, class Keep, class Reach>
  listing gather(Shortlist& kept, mark& done, const Keep& keep, const Reach& reach) const {
    double horizon = endless;
    done.wasted = 0;
    from_->scan(done.floor(), horizon, [&](place at) {
      const auto found = from_->measure(at);
      if (!found) return;
      if (!is_past(*found, done)) {
        ++done.wasted;
        return;
      }
      kept.offer(keep(at, *found));
      if (kept.is_cut_short()) horizon = kept.last() != nullptr ? reach(*kept.last()) : -1;
    });
    return kept.finish();
  }

  GRAZE_NOINLINE listing fill(std::span<item> room, mark& done) const {
    shortlist kept{room, [this](const item& a, const item& b) { return before(a, b); }};
    return gather(
        kept, done, [](place, const item& found) { return found; },
        [](const item& last) { return Source::bracket_round(last).high; });
  }

  GRAZE_NOINLINE listing fill_stubs(std::span<stub> room, mark& done) const {
    const double floor = done.floor();
    // It never reverses an order.
    const auto shrunk = [&](double x) {
      return static_cast<float>(std::clamp(x - floor, 0.0, 2 * most));
    };
    shortlist kept{room, [this](const stub& a, const stub& b) {
                     if (a.high < b.low || b.high < a.low) return a.high < b.low;
                     return a.at != b.at && before(from_->remeasure(a.at), from_->remeasure(b.at));
                   }};
    const auto keep = [&](place at, const item& found) {
      const bracket range = Source::bracket_round(found);
      return stub{at, shrunk(range.low), shrunk(range.high)};
    };
    return gather(kept, done, keep, [&](const stub& last) {
      return above(floor) + above(double{last.high} * (1 + 0x1p-20));
    });
  }

  /// A page at a time. The first is short, since many callers want only a few. Where boxes overlap
  /// so much that each search goes over old results again, long pages make the searches few.
  template <class Sink>
  void stream(Sink& sink) const {
    mark done;
    for (std::size_t size = 4;; size = short_page) {
      const bool is_long = done.wasted > 2 * short_page;
      if (is_long ? put_long_page(sink, done) : put_page(sink, done, size)) return;
      if (done.ties_done && put_ties(sink, done)) return;
    }
  }

  /// These return whether the list has ended.
  template <class Sink>
  GRAZE_NOINLINE bool put_page(Sink& sink, mark& done, std::size_t size) const {
    std::array<item, short_page> page;
    const listing got = fill(std::span{page}.first(size), done);
    return put_all(sink, done, got, [&](std::size_t i) { return page[i]; });
  }

  template <class Sink>
  GRAZE_NOINLINE bool put_long_page(Sink& sink, mark& done) const {
    std::array<stub, long_page> page;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const listing got = fill_stubs(page, done);
    return put_all(sink, done, got, [&](std::size_t i) { return from_->remeasure(page[i].at); });
  }

  template <class Sink, class Read>
  bool put_all(Sink& sink, mark& done, const listing& got, const Read& read) const {
    for (std::size_t i = 0; i < got.size; ++i) {
      if (sink.put(read(i))) return true;
    }
    if (!got.cut_short) return true;
    const item last = read(got.size - 1);
    done.ties_done = from_->order(read(0), last) == 0;
    done.last = last;
    return false;
  }

  /// A long tie goes by key alone, where pages would measure all of it again and again.
  template <class Sink>
  GRAZE_NOINLINE bool put_ties(Sink& sink, const mark& done) const {
    if (!done.last) return false;
    const item& last = *done.last;
    const auto report = [&](place at) {
      const auto found = from_->measure(at);
      return found && from_->order(last, *found) == 0 && sink.put(*found);
    };
    const auto next = Source::key(last) + 1;
    return next != 0 && from_->any_by_key(Source::bracket_round(last), report, next);
  }

  const Source* from_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
