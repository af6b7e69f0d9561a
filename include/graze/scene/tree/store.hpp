// A tree's objects and their handles, and the part of them that a filter lets through.
#pragma once

#include <graze/scene/tree/index.hpp>
#include <graze/scene/tree/object.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace GRAZE_PER_TARGET::detail::broad {
template <SceneObject T>
struct store;
}  // namespace GRAZE_PER_TARGET::detail::broad

namespace graze {

/// Names an object from its insertion to its removal, in its tree and in later copies of that.
/// Trees with other histories give the same object other handles, so compare and save keys.
class tree_handle {
 public:
  /// Stale in every tree.
  constexpr tree_handle() = default;

  [[nodiscard]] constexpr std::uint64_t key() const { return key_; }

  friend bool operator==(const tree_handle&, const tree_handle&) = default;

 private:
  template <SceneObject T>
  friend struct detail::broad::store;

  std::uint64_t key_ = 0;
  std::uint32_t slot_ = ~std::uint32_t{0};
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

  index<dimension::size> places;
  std::vector<record> records;

  [[nodiscard]] const T& object(slot at) const { return *records[at].object; }
  [[nodiscard]] const T& object(const tree_handle& live) const { return object(live.slot_); }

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
    if (at < records.size() && records[at].object && handle(at) == wanted) return at;
    return errc::stale_handle;
  }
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
