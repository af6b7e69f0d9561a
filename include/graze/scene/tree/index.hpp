// Numbered slots, found by place and by key. It knows their covers and nothing of their shapes.
#pragma once

#include <graze/scene/tree/address.hpp>
#include <graze/scene/tree/output.hpp>
#include <graze/scene/tree/radix.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::broad {

using slot = std::uint32_t;

/// A link needs a bit of its own.
inline constexpr std::size_t most_slots = std::size_t{1} << 31;

struct no_cover {
  friend no_cover joined(no_cover, no_cover) { return {}; }
  friend bool operator==(no_cover, no_cover) = default;
};

/// A region is a predicate on covers, and a test says whether to stop at a slot.
template <std::size_t N>
class index {
 public:
  /// After this, no edit of a slot below `count` allocates.
  void reserve(std::size_t count) {
    make_room(addresses_, count);
    by_place_.reserve(count);
    by_key_.reserve(count);
  }

  [[nodiscard]] std::uint64_t key(slot at) const { return addresses_[at].key(); }
  [[nodiscard]] const cover<N>& cover_of(slot at) const { return by_place_.cover_of(at); }

  [[nodiscard]] std::optional<slot> find(std::uint64_t wanted) const {
    if (by_key_.root() == 0) return std::nullopt;
    const slot found = by_key_.closest([&](int rank) { return key_bit(wanted, rank); });
    return key(found) == wanted ? std::optional{found} : std::nullopt;
  }

  /// The first half of an insertion, for a key that is not in use.
  void name(slot at, std::uint64_t own, const cover<N>& box) {
    if (addresses_.size() <= at) addresses_.resize(at + std::size_t{1});
    addresses_[at] = {box, own};
    by_key_.insert(
        at, {}, [&](int rank) { return key_bit(own, rank); },
        [&](slot other) { return key_parting(own, key(other)); });
  }

  /// The second half.
  void place(slot at, const cover<N>& box) {
    const address<N>& own = addresses_[at];
    by_place_.insert(
        at, box, [&](int rank) { return own.bit(rank); },
        [&](slot other) { return own.parting(addresses_[other]); });
  }

  /// The second half for every slot. In sorted order, neighbours also lie close in memory.
  void place_all(std::span<const cover<N>> boxes) {
    std::vector<std::pair<address<N>, slot>> order;
    order.reserve(boxes.size());
    for (slot at = 0; at < boxes.size(); ++at) order.emplace_back(addresses_[at], at);
    std::sort(order.begin(), order.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& next : order) place(next.second, boxes[next.second]);
    arrange();
  }

  void arrange() {
    by_place_.arrange();
    by_key_.arrange();
  }

  void move(slot at, const cover<N>& box) {
    const address<N> next{box, key(at)};
    if (next == addresses_[at]) return by_place_.set_cover(at, box);
    by_place_.erase(at);
    addresses_[at] = next;
    place(at, box);
  }

  void erase(slot at) {
    by_place_.erase(at);
    by_key_.erase(at);
  }

  template <class Test>
  [[nodiscard]] bool any_by_key(const Test& test) const {
    return by_key_.any_in_order(test);
  }

  /// In no stated order.
  template <class Region, class Test>
  bool any_in(const Region& region, const Test& test) const {
    if (by_place_.root() == 0 || !region(by_place_.cover_at(0))) return false;
    std::array<link, deepest + 2> waiting;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    waiting[0] = by_place_.root();
    for (std::size_t count = 1; count > 0;) {
      const link at = waiting[--count];
      if (is_leaf(at)) {
        if (test(at / 2)) return true;
        continue;
      }
      const auto& fork = by_place_.fork_at(at);
      const auto offer = [&](std::uint32_t side) {
        const std::uint32_t kept = region(fork.covers[side]) ? 1U : 0U;
        waiting[count] = fork.below[side];
        count += kept;
        if (kept * fork.rows[side] != 0) by_place_.load(at + side);
      };
      offer(1);
      offer(0);
    }
    return false;
  }

  /// Visits the slots whose `gauge(cover)` is at most `horizon`, which `visit` may lower. Of two
  /// branches the lower goes first.
  template <class Gauge, class Visit>
  void near_first(const Gauge& gauge, const double& horizon, const Visit& visit) const {
    if (by_place_.root() == 0) return;
    std::array<std::uint32_t, deepest + 2> hooks;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    hooks[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      const std::uint32_t hook = hooks[--count];
      link at = gauge(by_place_.cover_at(hook)) <= horizon ? by_place_.link_at(hook) : 0;
      while (at != 0 && !is_leaf(at)) {
        const auto& fork = by_place_.fork_at(at);
        const double first = gauge(fork.covers[0]);
        const double second = gauge(fork.covers[1]);
        const std::uint32_t side = second < first ? 1 : 0;
        if (std::min(first, second) <= horizon) by_place_.load(at + side);
        if (std::max(first, second) <= horizon) by_place_.load(at + 1 - side);
        hooks[count] = at + 1 - side;
        count += std::max(first, second) <= horizon ? 1U : 0U;
        at = std::min(first, second) <= horizon ? fork.below[side] : 0;
      }
      if (at != 0) visit(at / 2);
    }
  }

  /// In the order of the keys, from `first` on. With no memory to sort in, it searches once for
  /// each page of slots, unless going through all the keys is quicker.
  template <class Region, class Test>
  bool any_by_key_in(const Region& region, const Test& test, std::uint64_t first = 0) const {
    std::array<slot, 512> page;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (;;) {
      const std::size_t left = fill(page, region, first);
      for (std::size_t i = 0; i < std::min(left, page.size()); ++i) {
        if (test(page[i])) return true;
      }
      if (left <= page.size()) return false;
      first = key(page.back()) + 1;
      if (left / page.size() > addresses_.size() / left) break;
    }
    return any_by_key(
        [&](slot at) { return key(at) >= first && region(cover_of(at)) && test(at); });
  }

  [[nodiscard]] std::size_t bytes() const {
    return addresses_.capacity() * sizeof(address<N>) + by_place_.bytes() + by_key_.bytes();
  }

 private:
  /// Returns how many slots there are to choose from. Out of line, so that its stack is free again
  /// during the tests.
  template <class Region>
  GRAZE_NOINLINE std::size_t fill(std::span<slot> page, const Region& region,
                                  std::uint64_t first) const {
    shortlist kept{page, key_order{this}};
    std::size_t count = 0;
    any_in(region, [&](slot at) {
      if (key(at) < first) return false;
      ++count;
      kept.offer(at);
      return false;
    });
    kept.finish();
    return count;
  }

  struct key_order {
    const index* owner;
    bool operator()(slot a, slot b) const { return owner->key(a) < owner->key(b); }
  };

  std::vector<address<N>> addresses_;
  radix_tree<cover<N>> by_place_;
  radix_tree<no_cover> by_key_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad

GRAZE_PRECISE_END
