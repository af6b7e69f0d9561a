// A tree's objects and their handles, and the part of them that a filter lets through.
#pragma once

#include <graze/scene/tree/index.hpp>
#include <graze/scene/tree/object.hpp>

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::broad {
template <SceneObject T>
struct store;
}  // namespace GRAZE_PER_TARGET::detail::broad

namespace graze {

/// Names an object from its insertion to its removal, in its tree, in later copies of that, and in
/// a tree loaded from those. It compares, hashes and saves as its key alone.
class tree_handle {
 public:
  /// Stale in every tree. It has the greatest key.
  constexpr tree_handle() = default;

  /// Names whichever object has the key, as a loaded handle does.
  static constexpr tree_handle from_key(std::uint64_t key) {
    tree_handle out;
    out.key_ = key;
    out.slot_ = any_slot;
    return out;
  }

  [[nodiscard]] constexpr std::uint64_t key() const { return key_; }

  friend constexpr bool operator==(const tree_handle& a, const tree_handle& b) {
    return a.key_ == b.key_;
  }
  friend constexpr auto operator<=>(const tree_handle& a, const tree_handle& b) {
    return a.key_ <=> b.key_;
  }

 private:
  template <SceneObject T>
  friend struct detail::broad::store;

  static constexpr std::uint32_t no_slot = ~std::uint32_t{0};
  static constexpr std::uint32_t any_slot = no_slot - 1;

  std::uint64_t key_ = ~std::uint64_t{0};
  std::uint32_t slot_ = no_slot;
  std::uint32_t generation_ = 0;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

template <SceneObject T>
struct store {
  using scalar = scalar_of<typename sample<T>::type>;
  using dimension = dimension_of<typename sample<T>::type>;

  struct record {
    std::optional<T> object;
    /// How many objects have left the slot.
    std::uint32_t generation = 0;
  };

  /// The generation of an object that was loaded. Its history is lost, so it answers to any handle
  /// with its key.
  static constexpr std::uint32_t loaded = std::uint32_t{1} << 31;

  index<dimension::size> places;
  std::vector<record> records;

  [[nodiscard]] const T& object(slot at) const { return *records[at].object; }
  [[nodiscard]] const T& object(const tree_handle& live) const { return object(live.slot_); }

  /// Starts to fetch the object and its handle.
  void load(slot at) const {
    places.load(at);
    prefetch(records[at], std::min(sizeof(record), 2 * cache_line));
  }

  [[nodiscard]] tree_handle handle(slot at) const {
    tree_handle out;
    out.key_ = places.key(at);
    out.slot_ = at;
    out.generation_ = records[at].generation;
    return out;
  }

  /// The key counts too, since after a rollback a slot's generations are used again.
  result<slot> find(const tree_handle& wanted) const {
    const slot at = wanted.slot_;
    if (at < records.size() && records[at].object && places.key(at) == wanted.key_ &&
        records[at].generation == wanted.generation_) {
      return at;
    }
    const auto found = at == tree_handle::no_slot ? std::nullopt : places.find(wanted.key_);
    if (found && (at == tree_handle::any_slot || records[*found].generation == loaded)) {
      return *found;
    }
    return errc::stale_handle;
  }
};

/// The pairs of a key and a copy of its object, by rising key.
template <SceneObject T>
struct keyed_objects {
  class iterator {
   public:
    using value_type = std::pair<std::uint64_t, T>;
    using difference_type = std::ptrdiff_t;
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;

    iterator() = default;
    explicit iterator(const store<T>& all) : all_(&all), at_(all.places.by_key().first_leaf()) {}

    value_type operator*() const { return {all_->places.key(at_), all_->object(at_)}; }
    iterator& operator++() {
      at_ = all_->places.by_key().leaf_after(at_);
      return *this;
    }
    iterator operator++(int) { return std::exchange(*this, ++iterator{*this}); }
    bool operator==(const iterator& other) const { return at_ == other.at_; }

   private:
    const store<T>* all_ = nullptr;
    slot at_ = no_leaf;
  };

  const store<T>* all;
  std::size_t count;

  [[nodiscard]] iterator begin() const { return iterator{*all}; }
  [[nodiscard]] iterator end() const { return {}; }
  [[nodiscard]] std::size_t size() const { return count; }
};

struct admit_all {
  constexpr bool operator()(const tree_handle&) const { return true; }
};

/// What queries see of a tree or of a view.
template <SceneObject T, class Filter>
struct selection {
  using scalar = typename store<T>::scalar;
  using dimension = typename store<T>::dimension;

  const store<T>* all;
  Filter filter;

  /// Whether the filter admits the slot, and `test(shape or compound)` holds.
  template <class Test>
  [[nodiscard]] bool passes(slot at, const Test& test) const {
    return filter(all->handle(at)) && unwrap(all->object(at), test);
  }

  template <class Test>
  bool any_piece(const probe<scalar, dimension>& wanted, const Test& test) const {
    const auto pieces = [&]<class U>(const U& object) -> bool {
      if constexpr (Shape<U>) {
        return test(core_of(object));
      } else {
        return object.any_piece(wanted, test);
      }
    };
    const auto window = [&] {
      return box_region{wanted.window ? cover_of(*wanted.window)
                                      : cover<dimension::size>::everything()};
    };
    // The test may shrink the window.
    return all->places.any_by_key_in(window(), [&](slot at) {
      if (wanted.source != nullptr)
        wanted.source->name = {wanted.source->name.index, all->places.key(at)};
      return window()(all->places.cover_of(at)) && passes(at, pieces);
    });
  }

  [[nodiscard]] bool is_entered_by(const core<scalar, dimension>& shape) const {
    const auto box = core_bounds(shape);
    const box_region region{box ? cover_of(*box) : cover<dimension::size>::everything()};
    return all->places.any_in(region, [&](slot at) {
      return passes(at, [&](const auto& object) { return is_entered(object, shape); });
    });
  }
};

}  // namespace GRAZE_PER_TARGET::detail::broad
