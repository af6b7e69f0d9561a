// Where lists of results go: to a callback, into the caller's memory, or into a new vector.
//
// A callback leaves no room to sort in. So the tree searches again for each 512 results in key
// order, or goes through all its keys if that is quicker. In order of time or distance it searches
// again for each 48. Among nested objects each of those searches meets all the earlier results
// again, so it changes to one for each 682: n results then take about n²/1364 tests. A span takes n
// tests in any case.
#pragma once

#include <graze/concepts/target.hpp>

#include <graze/number/error.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

namespace graze {

/// How a list of results ended.
struct listing {
  /// How many were written, or passed to the callback.
  std::size_t size = 0;
  /// The span was too short for them all, or the callback asked to stop.
  bool cut_short = false;

  friend bool operator==(const listing&, const listing&) = default;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail {

template <class Out, class Item>
concept Buffer = std::constructible_from<std::span<Item>, Out&>;

template <class Out, class Item>
concept Callback = std::same_as<std::invoke_result_t<Out&, const Item&>, void> ||
                   std::same_as<std::invoke_result_t<Out&, const Item&>, bool>;

}  // namespace GRAZE_PER_TARGET::detail

namespace graze {

/// A span, array or vector of `Item`, which gets as many of the first results as fit its size; or a
/// callback, which may return false to stop. A vector of no size is `empty_output`.
template <class Out, class Item>
concept Output = detail::Buffer<Out, Item> || detail::Callback<Out, Item>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

/// A caller who passes an empty vector expects it to grow.
template <class Item, Buffer<Item> Out>
std::span<Item> room_in(Out& out) {
  const std::span<Item> room{out};
  if constexpr (requires { out.resize(1); }) {
    if (room.empty()) raise(errc::empty_output);
  }
  return room;
}

inline constexpr std::size_t every_result = std::numeric_limits<std::size_t>::max();

/// The first `limit` results of `query(span)`. The span grows until they fit, which is quicker than
/// a callback for long lists, since the query has room to sort in.
template <class Item, class Query>
std::vector<Item> collected(const Query& query, std::size_t limit = every_result) {
  for (std::size_t room = 64;; room *= 8) {
    std::vector<Item> items(std::min(room, limit));
    const listing done = query(std::span{items});
    if (done.cut_short && room < limit) continue;
    items.resize(done.size);
    return items;
  }
}

/// Takes results that come in order.
template <class Item, class Out>
class outlet {
 public:
  explicit outlet(Out& out) : out_(&out) {
    if constexpr (Buffer<Out, Item>) room_ = room_in<Item>(out);
  }

  /// True if no more is wanted.
  bool put(const Item& item) {
    if constexpr (Buffer<Out, Item>) {
      if (done_.size < room_.size()) {
        room_[done_.size++] = item;
        return false;
      }
      done_.cut_short = true;
    } else if constexpr (std::is_void_v<std::invoke_result_t<Out&, const Item&>>) {
      ++done_.size;
      (*out_)(item);
    } else {
      ++done_.size;
      done_.cut_short = !(*out_)(item);
    }
    return done_.cut_short;
  }

  /// For one who writes several results at once, and then advances past them. A callback has none.
  [[nodiscard]] std::span<Item> room_left() const {
    return Buffer<Out, Item> ? room_.subspan(done_.size) : room_;
  }
  void advance(std::size_t count) { done_.size += count; }

  [[nodiscard]] listing done() const { return done_; }

 private:
  Out* out_;
  std::span<Item> room_;
  listing done_;
};

/// Keeps the first of results that come in any order.
template <class Item, class Before>
class shortlist {
 public:
  shortlist(std::span<Item> room, const Before& before) : room_(room), before_(before) {}

  void offer(const Item& item) {
    if (done_.size < room_.size()) {
      room_[done_.size++] = item;
      return;
    }
    if (!done_.cut_short) std::make_heap(room_.begin(), room_.end(), before_);
    done_.cut_short = true;
    if (room_.empty() || !before_(item, room_.front())) return;
    std::pop_heap(room_.begin(), room_.end(), before_);
    room_.back() = item;
    std::push_heap(room_.begin(), room_.end(), before_);
  }

  [[nodiscard]] bool is_cut_short() const { return done_.cut_short; }

  /// Once some result has been left out, the last one kept: nothing after it matters.
  [[nodiscard]] const Item* last() const {
    return done_.cut_short && !room_.empty() ? room_.data() : nullptr;
  }

  listing finish() {
    const std::span<Item> kept = room_.first(done_.size);
    std::sort(kept.begin(), kept.end(), before_);
    return done_;
  }

 private:
  std::span<Item> room_;
  Before before_;
  listing done_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad
