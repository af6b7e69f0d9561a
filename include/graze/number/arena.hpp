// Room on the stack for numbers whose length is only known at run time.
#pragma once

#include <graze/concepts/target.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace GRAZE_PER_TARGET::number {

/// Hands out blocks whose sizes are powers of two, and reuses them. Once full, it uses the heap.
// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): a block is written before it is read.
class arena {
 public:
  static constexpr std::size_t capacity = std::size_t{168} << 10;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init, modernize-use-equals-default)
  arena() {}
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
    if (size > capacity - used_) return ::operator new(bytes);
    used_ += size;
    return &store_[used_ - size];
  }

  void give_back(void* block, std::size_t bytes) {
    const auto address = [](const void* p) { return reinterpret_cast<std::uintptr_t>(p); };
    if (address(block) - address(store_.data()) >= capacity) {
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
  alignas(std::max_align_t) std::array<std::byte, capacity> store_;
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

}  // namespace GRAZE_PER_TARGET::number
