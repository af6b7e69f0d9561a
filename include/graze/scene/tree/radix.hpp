// A binary tree over strings of bits, which forks only where they differ. Its form depends on the
// strings alone, and the ranks of the forks fall along every path, which bounds its depth.
#pragma once

#include <graze/scene/prefetch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::broad {

/// Keeps growth geometric, which `reserve` alone does not.
template <class T>
void make_room(std::vector<T>& list, std::size_t size) {
  if (size > list.capacity()) list.reserve(std::max(size, 2 * list.capacity()));
}

/// Twice a fork's number, or twice a leaf's plus one. Zero is nothing.
using link = std::uint32_t;

constexpr bool is_leaf(link to) { return to % 2 != 0; }

/// Each branch has a `Cover`, which is `joined` from those of its leaves.
template <class Cover>
class radix_tree {
 public:
  /// Twice a fork's number plus a side. The root hangs at 0.
  using hook = std::uint32_t;

  struct fork {
    std::array<Cover, 2> covers{};
    std::array<link, 2> below{};
    /// In fork 0 and in unused forks, the next unused one.
    hook above = 0;
    std::int16_t rank = 0;
    /// If a link leads to the head of a row, how many forks that has. Only speed depends on it.
    std::array<std::uint8_t, 2> rows{};
  };

  /// After this, nothing allocates for leaves with lower numbers than `count`.
  void reserve(std::size_t count) {
    make_room(forks_, count);
    make_room(hooks_, count);
  }

  [[nodiscard]] link root() const { return forks_.empty() ? 0 : forks_[0].below[0]; }
  [[nodiscard]] const fork& fork_at(std::uint32_t at) const { return forks_[at / 2]; }
  [[nodiscard]] const Cover& cover_at(hook at) const { return fork_at(at).covers[at % 2]; }
  [[nodiscard]] link link_at(hook at) const { return fork_at(at).below[at % 2]; }
  [[nodiscard]] const Cover& cover_of(std::uint32_t leaf) const { return cover_at(hooks_[leaf]); }

  /// Starts to load the row that hangs at a hook, if there is one.
  void load(hook at) const {
    const std::size_t length = fork_at(at).rows[at % 2];
    if (length != 0) prefetch(fork_at(link_at(at)), length * sizeof(fork));
  }

  /// A leaf whose string agrees longest with `bit(rank)`. The tree must not be empty.
  template <class Bit>
  [[nodiscard]] std::uint32_t closest(const Bit& bit) const {
    hook at = 0;
    while (!is_leaf(link_at(at))) {
      load(at);
      at = link_at(at) + bit(fork_at(link_at(at)).rank);
    }
    return link_at(at) / 2;
  }

  /// `parting(other)` is the highest rank at which the new leaf's string differs from another's.
  template <class Bit, class Parting>
  void insert(std::uint32_t leaf, const Cover& cover, const Bit& bit, const Parting& parting) {
    if (forks_.empty()) forks_.emplace_back();
    if (hooks_.size() <= leaf) hooks_.resize(leaf + std::size_t{1});
    if (root() == 0) return hang(0, 2 * leaf + 1, cover);

    const std::uint32_t other = closest(bit);
    const int rank = parting(other);
    hook at = hooks_[other];
    while (at != 0 && fork_at(at).rank < rank) at = fork_at(at).above;

    const link added = take_fork();
    forks_[added / 2].rank = static_cast<std::int16_t>(rank);
    hang(added + 1 - bit(rank), link_at(at), cover_at(at));
    hang(added + bit(rank), 2 * leaf + 1, cover);
    hang(at, added, joined(cover, cover_at(at)));
    refit(at);
  }

  void erase(std::uint32_t leaf) {
    const hook own = hooks_[leaf];
    if (own == 0) {
      forks_[0].below[0] = 0;
      return;
    }
    const hook at = fork_at(own).above;
    hang(at, link_at(own ^ 1U), cover_at(own ^ 1U));
    forks_[own / 2].above = forks_[0].above;
    forks_[0].above = own & ~1U;
    refit(at);
  }

  void set_cover(std::uint32_t leaf, const Cover& cover) {
    hang(hooks_[leaf], 2 * leaf + 1, cover);
    refit(hooks_[leaf]);
  }

  /// Whether `test(leaf)` holds for one, in the order of the strings.
  template <class Test>
  [[nodiscard]] bool any_in_order(const Test& test) const {
    if (root() == 0) return false;
    for (hook at = 0;; ++at) {
      while (!is_leaf(link_at(at))) at = link_at(at);
      if (test(link_at(at) / 2)) return true;
      while (at % 2 != 0) at = fork_at(at).above;
      if (at == 0) return false;
    }
  }

  /// Stores the forks in rows, each a few levels of one subtree and the upper rows first. A search
  /// then waits for memory once in a row, and not at each fork.
  void arrange() {
    if (root() == 0 || is_leaf(root())) return;
    std::vector<fork> moved;
    moved.reserve(forks_.capacity());
    std::vector<hook> heads{0};
    heads.reserve(forks_.size());

    mark_rows(root());
    moved.push_back(forks_[0]);
    moved[0].above = 0;
    const auto adopt = [&](hook at) {
      const link old =
          std::exchange(moved[at / 2].below[at % 2], static_cast<link>(2 * moved.size()));
      moved.emplace_back(fork_at(old)).above = at;
    };
    for (std::size_t i = 0; i < heads.size(); ++i) {
      auto at = static_cast<hook>(2 * moved.size());
      for (adopt(heads[i]); at / 2 < moved.size(); ++at) {
        if (const link to = moved[at / 2].below[at % 2]; is_leaf(to)) {
          hooks_[to / 2] = at;
        } else if (moved[at / 2].rows[at % 2] != 0) {
          heads.push_back(at);
        } else {
          adopt(at);
        }
      }
    }
    forks_ = std::move(moved);
  }

  [[nodiscard]] std::size_t bytes() const {
    return forks_.capacity() * sizeof(fork) + hooks_.capacity() * sizeof(hook);
  }

 private:
  static constexpr int longest_row = 24;

  /// A fork joins its children's rows if the whole is short enough, or else starts a new one.
  /// Returns the length of its row.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  std::uint8_t mark_rows(link at) {
    if (is_leaf(at)) return 0;
    auto& own = forks_[at / 2];
    own.rows = {mark_rows(own.below[0]), mark_rows(own.below[1])};
    const int length = 1 + own.rows[0] + own.rows[1];
    if (length > longest_row) return 1;
    own.rows = {};
    return static_cast<std::uint8_t>(length);
  }

  link take_fork() {
    const link unused = forks_[0].above;
    if (unused != 0) {
      forks_[0].above = fork_at(unused).above;
      return unused;
    }
    forks_.emplace_back();
    return static_cast<link>(2 * (forks_.size() - 1));
  }

  void hang(hook at, link to, const Cover& cover) {
    forks_[at / 2].below[at % 2] = to;
    forks_[at / 2].covers[at % 2] = cover;
    forks_[at / 2].rows[at % 2] = 0;
    (is_leaf(to) ? hooks_[to / 2] : forks_[to / 2].above) = at;
  }

  void refit(hook at) {
    while (at != 0) {
      const fork& changed = fork_at(at);
      const Cover both = joined(changed.covers[0], changed.covers[1]);
      at = changed.above;
      if (both == cover_at(at)) return;
      forks_[at / 2].covers[at % 2] = both;
    }
  }

  std::vector<fork> forks_;
  std::vector<hook> hooks_;
};

}  // namespace GRAZE_PER_TARGET::detail::broad
