// Room on the stack for numbers whose length is only known at run time.
#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::number {

/// Hands out blocks whose sizes are powers of two, and reuses them. Once full, it uses the heap.
class arena {
 public:
  explicit arena(std::span<std::byte> store) : store_(store) {}
  arena(const arena&) = delete;
  arena& operator=(const arena&) = delete;
  ~arena() = default;

  void* take(std::size_t bytes) {
    const std::size_t order = order_of(bytes);
    if (void* const block = spare_[order]) {
      std::memcpy(static_cast<void*>(&spare_[order]), block, sizeof(void*));
      return block;
    }
    const std::size_t size = std::size_t{1} << order;
    if (size > store_.size() - used_) return ::operator new(bytes);
    used_ += size;
    return &store_[used_ - size];
  }

  void give_back(void* block, std::size_t bytes) {
    const auto address = [](const void* p) { return reinterpret_cast<std::uintptr_t>(p); };
    if (address(block) - address(store_.data()) >= store_.size()) {
      ::operator delete(block);
      return;
    }
    void*& first = spare_[order_of(bytes)];
    std::memcpy(block, static_cast<const void*>(&first), sizeof(void*));
    first = block;
  }

 private:
  static std::size_t order_of(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width((bytes - 1) | 127));
  }

  std::array<void*, 64> spare_{};
  std::size_t used_ = 0;
  std::span<std::byte> store_;
};

template <std::size_t Kibibytes = 168>
class stack_arena : public arena {
 public:
  static constexpr std::size_t capacity = Kibibytes << 10;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a block is written before it is read.
  stack_arena() : arena({bytes_, capacity}) {}

 private:
  /// Its address is taken before a `std::array` would have been made.
  alignas(std::max_align_t) std::byte bytes_[capacity];
};

/// For containers. With no arena it uses the heap.
template <class T>
  requires std::is_object_v<T>
struct arena_allocator {
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  arena* home = nullptr;

  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    return static_cast<T*>(home != nullptr ? home->take(bytes) : ::operator new(bytes));
  }

  void deallocate(T* block, std::size_t count) {
    if (home != nullptr) return home->give_back(block, count * sizeof(T));
    ::operator delete(block);
  }

  friend bool operator==(arena_allocator, arena_allocator) = default;
};

template <class T>
  requires std::is_object_v<T>
using arena_vector = std::vector<T, arena_allocator<T>>;

/// A list whose items never move.
template <class T>
  requires std::is_object_v<T>
class stable_list {
 public:
  explicit stable_list(arena* home) : blocks_(arena_allocator<arena_vector<T>>{home}) {}

  T& add(T item) {
    if (blocks_.empty() || blocks_.back().size() == block_size)
      blocks_.emplace_back(arena_allocator<T>{blocks_.get_allocator().home}).reserve(block_size);
    return blocks_.back().emplace_back(std::move(item));
  }

 private:
  static constexpr std::size_t block_size = 4096 / sizeof(T);

  arena_vector<arena_vector<T>> blocks_;
};

}  // namespace GRAZE_PER_TARGET::number
