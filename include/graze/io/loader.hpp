// What the readers of JSON and of bytes share: errors with a place, limits, and building values.
#pragma once

#include <graze/io/exact_number.hpp>
#include <graze/io/limits.hpp>
#include <graze/io/results.hpp>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace graze {

/// Why loading stopped, and where. `what()` gives both.
class load_error : public error {
 public:
  load_error(errc code, std::size_t offset, std::string_view place)
      : error(code), offset_(offset), text_(message(code) + (" (" + std::string{place} + ')')) {}

  /// In bytes from the start of the input.
  [[nodiscard]] std::size_t offset() const noexcept { return offset_; }
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

 private:
  std::size_t offset_;
  std::string text_;
};

template <Value T>
using loaded = explained<T, load_error>;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::io {

/// A record with no factory. Assigning each member makes the order of the fields harmless.
template <class T, class... Parts>
T assigned(Parts&... parts) {
  T out = [&] {
    if constexpr (std::default_initializable<T>) {
      return T();
    } else {
      return T{parts...};
    }
  }();
  apply_fields<T>([&](auto... f) { ((out.*f.getter = std::move(parts)), ...); });
  return out;
}

template <class T, class... Parts>
result<T> make_record(Parts&... parts) {
  if constexpr (HasFactory<T, Parts...>) {
    return description<T>::try_make(std::move(parts)...);
  } else {
    return assigned<T>(parts...);
  }
}

/// Keeps the first error. A reader returns no value once there is one.
class loader {
 public:
  struct problem {
    errc code{};
    std::size_t offset = 0;
    std::string note;
  };

  explicit loader(const load_limits& limits) : limits_(limits), memory_left_(limits.memory) {}

  [[nodiscard]] bool failed() const { return problem_.code != errc{}; }
  [[nodiscard]] const problem& first_problem() const { return problem_; }

  std::nullopt_t fail(errc code, std::size_t offset, std::string note = {}) {
    if (!failed()) problem_ = {code, offset, std::move(note)};
    return std::nullopt;
  }

 protected:
  [[nodiscard]] const load_limits& limits() const { return limits_; }
  problem take_problem() { return std::exchange(problem_, {}); }

  bool spend(std::size_t bytes, std::size_t offset) {
    if (bytes > memory_left_) {
      fail(errc::too_large, offset, "past load_limits::memory");
    } else {
      memory_left_ -= bytes;
    }
    return !failed();
  }

  /// A scalar that holds any fraction keeps its digits on the heap.
  template <Scalar S>
  bool spend_on(const exact_number& x, std::size_t offset) {
    if constexpr (std::is_trivially_copyable_v<S>) return true;
    const std::size_t limbs = x.top.limbs.size() + x.bottom.limbs.size();
    const auto shift = static_cast<std::size_t>(number::magnitude_of(x.power));
    return spend(limbs * sizeof(number::limb) + shift / 8, offset);
  }

  template <class T>
  std::optional<T> accept(result<T> made, std::size_t offset, const char* what) {
    if (!made) return fail(made.error(), offset, std::string{"in "} + what);
    return *std::move(made);
  }

  /// `read(std::type_identity<Part>)` gives each field in turn, and `make(parts...)` the record.
  template <Record T, class Read, class Make>
  std::optional<T> read_fields(std::size_t offset, const Read& read, const Make& make) {
    return apply_fields<T>([&]<class... Field>(Field...) {
      // Braces read the fields in order.
      boost::hana::basic_tuple<std::optional<part_type<T, Field>>...> parts{
          read(std::type_identity<part_type<T, Field>>{})...};
      return boost::hana::unpack(parts, [&](auto&... part) -> std::optional<T> {
        if (failed()) return {};
        return accept<T>(make(*part...), offset, description<T>::name);
      });
    });
  }

  /// `next()` gives each item. The list grows as they come, so a false count reserves nothing.
  template <class List, class Next>
  std::optional<List> read_items(std::size_t count, std::size_t offset, const Next& next) {
    using item = item_type<List>;
    if constexpr (FixedLength<List>) {
      constexpr std::size_t size = std::tuple_size_v<List>;
      if (count != size) {
        return fail(errc::wrong_type, offset, "expected " + std::to_string(size) + " items");
      }
      if constexpr (std::default_initializable<List>) {
        std::optional<List> out{std::in_place};
        for (item& place : *out) {
          auto found = next();
          if (!found) return {};
          place = std::move(*found);
        }
        return out;
      } else {
        auto all = read_items<std::vector<item>>(count, offset, next);
        if (!all) return {};
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
          return List{std::move((*all)[I])...};
        }(std::make_index_sequence<size>{});
      }
    } else {
      if (count > memory_left_ / sizeof(item)) {
        return fail(errc::too_large, offset, "past load_limits::memory");
      }
      memory_left_ -= count * sizeof(item);
      List out;
      for (std::size_t i = 0; i < count; ++i) {
        auto found = next();
        if (!found) return {};
        out.insert(out.end(), std::move(*found));
      }
      if (out.size() != count) return fail(errc::duplicate_key, offset);
      return out;
    }
  }

 private:
  load_limits limits_;
  std::size_t memory_left_;
  problem problem_;
};

}  // namespace GRAZE_PER_TARGET::detail::io
