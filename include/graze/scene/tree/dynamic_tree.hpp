#pragma once

#include <graze/scene/tree/store.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace graze {

/// Says whether a query may see an object. It may be asked any number of times, in any order.
template <class F>
concept TreeFilter = std::predicate<const F&, const tree_handle&>;

/// A range of objects, or of pairs of a key and an object.
template <class R, class T>
concept ObjectRange = requires(R& range) {
  requires std::convertible_to<decltype(*std::begin(range)), T>;
} || requires(R& range) {
  { (*std::begin(range)).first } -> std::convertible_to<std::uint64_t>;
  { (*std::begin(range)).second } -> std::convertible_to<T>;
};

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::broad {

/// Makes a tree or a view a `Compound`, whose pieces come in the order of the keys.
template <class Self, SceneObject T>
struct as_compound {
  using scalar = typename store<T>::scalar;
  using dimension = typename store<T>::dimension;
  static constexpr bool has_fixed_pieces = is_fixed<T>;

  template <std::predicate<const core<scalar, dimension>&> Test>
  bool any_piece(const probe<scalar, dimension>& wanted, const Test& test) const {
    return static_cast<const Self&>(*this).selection().any_piece(wanted, test);
  }

  [[nodiscard]] bool is_entered_by(const core<scalar, dimension>& shape) const
    requires may_have_seams<T>
  {
    return static_cast<const Self&>(*this).selection().is_entered_by(shape);
  }
};

}  // namespace GRAZE_PER_TARGET::detail::broad

namespace graze {

/// The objects of a tree that a filter admits. It points to the tree, and sees its edits.
template <SceneObject T, TreeFilter Filter>
class tree_view : public detail::broad::as_compound<tree_view<T, Filter>, T> {
 public:
  tree_view(const detail::broad::store<T>& all, Filter filter)
      : all_(&all), filter_(std::move(filter)) {}

  [[nodiscard]] detail::broad::selection<T, const Filter&> selection() const {
    return {all_, filter_};
  }

 private:
  const detail::broad::store<T>* all_;
  Filter filter_;
};

/// Objects under keys of the caller's choice. No answer depends on the order of the edits, and a
/// copy is a snapshot. An edit that fails changes nothing.
template <SceneObject T>
class dynamic_tree : public detail::broad::as_compound<dynamic_tree<T>, T> {
  using slot = detail::broad::slot;
  using cover = detail::broad::cover<detail::broad::store<T>::dimension::size>;

 public:
  using value_type = T;

  dynamic_tree() = default;

  template <ObjectRange<T> R>
  explicit dynamic_tree(R&& objects) : dynamic_tree(try_make(std::forward<R>(objects)).value()) {}

  /// Objects without keys are numbered from 0. The errors are those of `try_insert`.
  template <ObjectRange<T> R>
  static result<dynamic_tree> try_make(R&& objects) {
    dynamic_tree out;
    if constexpr (requires { std::size(objects); }) {
      out.reserve(static_cast<std::size_t>(std::size(objects)));
    }
    std::vector<cover> boxes;
    for (auto&& item : objects) {
      const auto added = [&] {
        if constexpr (std::convertible_to<decltype(item), T>) {
          return out.add(boxes.size(), item);
        } else {
          return out.add(static_cast<std::uint64_t>(item.first), item.second);
        }
      }();
      if (!added) return added.error();
      boxes.push_back(added->second);
    }
    out.all_.places.place_all(boxes);
    return out;
  }

  /// For loading: the same, but the objects answer to the handles that they had when saved.
  static result<dynamic_tree> try_restore(const std::vector<std::pair<std::uint64_t, T>>& objects) {
    auto out = try_make(objects);
    if (!out) return out;
    dynamic_tree tree = *std::move(out);
    for (auto& record : tree.all_.records) record.generation = tree.all_.loaded;
    return tree;
  }

  [[nodiscard]] std::size_t size() const { return all_.records.size() - unused_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  /// After this, the tree allocates nothing while it holds `count` objects or fewer.
  void reserve(std::size_t count) {
    if (count > detail::broad::most_slots) detail::raise(errc::out_of_range);
    all_.places.reserve(count);
    detail::broad::make_room(all_.records, count);
    detail::broad::make_room(unused_, count);
  }

  /// Lays the tree out in memory as a bulk build does, which speeds up queries on a large one after
  /// many edits. It takes linear time, and changes no handle or answer.
  void optimize() { all_.places.arrange(); }

  /// Bytes on the heap, but for those that objects own.
  [[nodiscard]] std::size_t allocated_bytes() const {
    return all_.places.bytes() + all_.records.capacity() * sizeof(all_.records[0]) +
           unused_.capacity() * sizeof(slot);
  }

  /// Errors: `duplicate_key`; `too_few_vertices` for a compound with no pieces; `out_of_range` past
  /// 2^31 objects.
  result<tree_handle> try_insert(std::uint64_t key, T object) {
    const auto added = add(key, std::move(object));
    if (!added) return added.error();
    all_.places.place(added->first, added->second);
    return all_.handle(added->first);
  }
  tree_handle insert(std::uint64_t key, T object) {
    return try_insert(key, std::move(object)).value();
  }

  /// Replaces the object, which keeps its key and its handle. The handle is returned.
  result<tree_handle> try_move(const tree_handle& handle, T object) {
    const auto at = all_.find(handle);
    if (!at) return at.error();
    const auto box = cover_round(object);
    if (!box) return box.error();
    all_.records[*at].object = std::move(object);
    all_.places.move(*at, *box);
    return handle;
  }
  void move(const tree_handle& handle, T object) {
    static_cast<void>(try_move(handle, std::move(object)).value());
  }

  /// Returns the object.
  result<T> try_remove(const tree_handle& handle) {
    const auto at = all_.find(handle);
    if (!at) return at.error();
    detail::broad::make_room(unused_, all_.records.size());
    result<T> out{std::move(*all_.records[*at].object)};
    vacate(*at);
    return out;
  }
  T remove(const tree_handle& handle) { return try_remove(handle).value(); }

  /// Every handle becomes stale.
  void clear() {
    detail::broad::make_room(unused_, all_.records.size());
    for (auto at = static_cast<slot>(all_.records.size()); at-- > 0;) {
      if (all_.records[at].object) vacate(at);
    }
  }

  [[nodiscard]] bool holds(const tree_handle& handle) const {
    return all_.find(handle).has_value();
  }

  /// Null for a stale handle. The pointer lasts until the next edit.
  [[nodiscard]] const T* get_if(const tree_handle& handle) const {
    const auto at = all_.find(handle);
    return at ? &all_.object(*at) : nullptr;
  }

  /// Raises `stale_handle`.
  const T& operator[](const tree_handle& handle) const {
    return all_.object(all_.find(handle).value());
  }

  [[nodiscard]] std::optional<tree_handle> find(std::uint64_t key) const {
    const auto at = all_.places.find(key);
    return at ? std::optional{all_.handle(*at)} : std::nullopt;
  }

  /// Every handle, in the order of the keys.
  template <Output<tree_handle> Out>
  listing handles(Out&& out) const {
    detail::broad::outlet<tree_handle, std::remove_reference_t<Out>> sink{out};
    static_cast<void>(all_.places.any_by_key([&](slot at) { return sink.put(all_.handle(at)); }));
    return sink.done();
  }

  [[nodiscard]] std::vector<tree_handle> handles() const {
    std::vector<tree_handle> out(size());
    handles(std::span{out});
    return out;
  }

  /// A range of pairs of a key and a copy of its object, in the order of the keys. It is what the
  /// tree hashes and saves as, and lasts until the next edit.
  [[nodiscard]] detail::broad::keyed_objects<T> objects() const { return {&all_, size()}; }

  /// Whether they have equal objects under the same keys.
  friend bool operator==(const dynamic_tree& a, const dynamic_tree& b)
    requires std::equality_comparable<T>
  {
    return a.size() == b.size() && !a.all_.places.any_by_key([&](slot at) {
      const auto other = b.all_.places.find(a.all_.places.key(at));
      return !other || a.all_.object(at) != b.all_.object(*other);
    });
  }

  /// Stands in for the tree in any query.
  template <TreeFilter Filter>
  [[nodiscard]] tree_view<T, Filter> where(Filter filter) const& {
    return {all_, std::move(filter)};
  }
  template <TreeFilter Filter>
  void where(Filter) const&& = delete;

  [[nodiscard]] detail::broad::selection<T, detail::broad::admit_all> selection() const {
    return {&all_, {}};
  }

 private:
  static result<cover> cover_round(const T& object) {
    return detail::broad::unwrap(object, [](const auto& x) { return detail::broad::try_cover(x); });
  }

  /// All of an insertion but finding its place.
  result<std::pair<slot, cover>> add(std::uint64_t key, T object) {
    if (all_.places.find(key)) return errc::duplicate_key;
    if (size() == detail::broad::most_slots) return errc::out_of_range;
    const auto box = cover_round(object);
    if (!box) return box.error();
    if (unused_.empty()) {
      reserve(size() + 1);
      all_.records.emplace_back();
      unused_.push_back(static_cast<slot>(all_.records.size() - 1));
    }
    const slot at = unused_.back();
    all_.places.reserve(all_.records.size());
    all_.records[at].object = std::move(object);
    unused_.pop_back();
    all_.places.name(at, key);
    return std::pair{at, *box};
  }

  void vacate(slot at) {
    all_.records[at].object.reset();
    ++all_.records[at].generation;
    all_.places.erase(at);
    unused_.push_back(at);
  }

  detail::broad::store<T> all_;
  std::vector<slot> unused_;
};

/// A `dynamic_tree` or a view of one.
template <class T>
concept Scene = Spatial<T> && requires(const T scene) { scene.selection().all->places; };

/// A scene with the scalar and dimension of `A`.
template <class T, class A>
concept SceneFor = Scene<T> && SameSpace<T, A>;

}  // namespace graze
