// Values from their C structs and back.
#pragma once

#include "layout.hpp"

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <array>
#include <cstring>
#include <optional>
#include <ranges>
#include <vector>

namespace graze::c {

// NOLINTBEGIN(bugprone-sizeof-expression): a pointer is copied as any other value is.
template <class T>
T load(const std::byte* at) {
  T out{};
  std::memcpy(static_cast<void*>(&out), at, sizeof out);
  return out;
}

template <class T>
void store(std::byte* at, const T& x) {
  std::memcpy(at, static_cast<const void*>(&x), sizeof x);
}
// NOLINTEND(bugprone-sizeof-expression)

/// What readers of structs and of bytes share: the first error, and a limit on nesting.
class builder {
 public:
  [[nodiscard]] errc code() const { return code_; }

  std::nullopt_t fail(errc why) {
    if (code_ == errc{}) code_ = why;
    return std::nullopt;
  }

  template <class T>
  std::optional<T> accept(result<T> made) {
    if (!made) return fail(made.error());
    return *std::move(made);
  }

 protected:
  /// `make(parts...)`, where `read(std::type_identity<Part>)` gives each field in turn.
  template <class T, class Out, class Read, class Make>
  std::optional<Out> from_fields(const Read& read, const Make& make) {
    return io::apply_fields<T>([&]<class... Field>(Field...) {
      // Braces read the fields in order.
      boost::hana::basic_tuple<std::optional<typename part<T, Field>::type>...> parts{
          read(std::type_identity<typename part<T, Field>::type>{})...};
      return boost::hana::unpack(parts, [&](auto&... one) -> std::optional<Out> {
        if (!(one && ...)) return {};
        return accept<Out>(make(*one...));
      });
    });
  }

  /// No valid shape is as deep, so a shape that points to itself ends here.
  template <class F>
  auto nested(const F& f) -> decltype(f()) {
    if (depth_ == 8) return fail(errc::too_large);
    ++depth_;
    auto out = f();
    --depth_;
    return out;
  }

 private:
  errc code_{};
  int depth_ = 0;
};

/// Checks each value as its factory does. A null pointer is `missing_field`, or an empty text.
class reader : public builder {
 public:
  template <class T>
  GRAZE_NOINLINE std::optional<T> read(const std::byte* at) {
    constexpr io::kind found = io::kind_of<T>;
    if (at == nullptr) return fail(errc::missing_field);
    if constexpr (Erased<T>) {
      const auto shape = nested([&] { return read_object<object_for<T>>(at); });
      if (!shape) return {};
      return accept(narrowed<T>(*shape));
    } else if constexpr (found == io::kind::flag) {
      return load<std::uint8_t>(at) != 0;
    } else if constexpr (found == io::kind::whole) {
      const auto wide = load<c_whole<T>>(at);
      if (!std::in_range<T>(wide)) return fail(errc::out_of_range);
      return static_cast<T>(wide);
    } else if constexpr (found == io::kind::scalar) {
      const T x = load<T>(at);
      if (!is_finite(x)) return fail(errc::not_finite);
      return x;
    } else if constexpr (found == io::kind::word) {
      for (const auto& [value, name] : description<T>::names) {
        if (io::number_of(value) == load<std::int32_t>(at)) return value;
      }
      return fail(errc::out_of_range);
    } else if constexpr (found == io::kind::text) {
      const char* text = load<const char*>(at);
      return T{text != nullptr ? text : ""};
    } else if constexpr (found == io::kind::list) {
      return read_list<T>(at);
    } else if constexpr (found == io::kind::maybe) {
      using held = io::held_type<T>;
      if (load<std::uint8_t>(at) == 0) return std::optional<T>{std::in_place};
      auto value = read<held>(at + layout<held>.align);
      if (!value) return {};
      return std::optional<T>{std::in_place, std::move(value)};
    } else {
      return read_record<T, T>(at, [](auto&... parts) { return io::make_record<T>(parts...); });
    }
  }

 private:
  template <class T>
  std::optional<T> read_list(const std::byte* at) {
    using item = io::item_type<T>;
    if constexpr (io::FixedLength<T>) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) -> std::optional<T> {
        const std::array<std::optional<item>, sizeof...(I)> all{
            read<item>(at + I * layout<item>.size)...};
        if (!(all[I] && ...)) return {};
        return T{*all[I]...};
      }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
      const auto list = load<items>(at);
      if (list.first == nullptr && list.count > 0) return fail(errc::missing_field);
      T out;
      for (std::size_t i = 0; i < list.count; ++i) {
        auto one = read<item>(list.first + i * layout<item>.size);
        if (!one) return {};
        out.push_back(std::move(*one));
      }
      return out;
    }
  }

  template <class T, class Out, class Make>
  std::optional<Out> read_record(const std::byte* at, const Make& make) {
    extent done;
    const auto next = [&]<class Part>(std::type_identity<Part>) {
      const std::byte* member = at + done.append(member_layout<Part>);
      return read<Part>(Erased<Part> ? load<const std::byte*>(member) : member);
    };
    return from_fields<T, Out>(next, make);
  }

  template <class Object>
  GRAZE_NOINLINE std::optional<Object> read_object(const std::byte* at) {
    using S = scalar_of<Object>;
    using D = dimension_of<Object>;
    const auto type = load<std::int32_t>(at);
    const std::byte* fields = at + layout<Object>.align;
    if (type == handle_kind) {
      const auto* kept = load<const handle<S, D>*>(fields);
      if (kept == nullptr) return fail(errc::missing_field);
      return kept->shape;
    }
    std::optional<Object> out;
    const bool is_known = any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t number) {
      if (number != type) return false;
      out = read_record<T, Object>(fields, [](auto&... parts) { return make_object<T>(parts...); });
      return true;
    });
    if (!is_known) return fail(errc::wrong_type);
    return out;
  }
};

/// Keeps what a result points to, until the thread's next result.
class writer {
 public:
  static writer& restarted() {
    thread_local writer own;
    own.used_ = 0;
    own.large_.clear();
    return own;
  }

  template <class T>
  GRAZE_NOINLINE void write(std::byte* at, const T& x) {
    constexpr io::kind found = io::kind_of<T>;
    if constexpr (Erased<T>) {
      write_object(at, object_of(x));
    } else if constexpr (found == io::kind::word) {
      store(at, static_cast<std::int32_t>(x));
    } else if constexpr (found == io::kind::text) {
      store(at, std::memcpy(take(x.size() + 1), x.c_str(), x.size() + 1));
    } else if constexpr (found == io::kind::list) {
      using item = io::item_type<T>;
      if constexpr (!io::FixedLength<T>) {
        const auto count = static_cast<std::size_t>(std::ranges::distance(x));
        std::byte* first = take(count * layout<item>.size);
        store(at, items{first, count});
        at = first;
      }
      for (const std::ranges::range_value_t<const T>& one : x) {
        write(std::exchange(at, at + layout<item>.size), one);
      }
    } else if constexpr (found == io::kind::maybe) {
      std::memset(at, 0, layout<T>.size);
      store(at, x.has_value());
      if (x) write(at + layout<io::held_type<T>>.align, *x);
    } else if constexpr (found == io::kind::record) {
      extent done;
      io::apply_fields<T>([&](auto... f) { (write_member(at, done, f.of(x)), ...); });
    } else {
      store(at, static_cast<c_whole<T>>(x));
    }
  }

 private:
  template <class T>
  void write_member(std::byte* record, extent& done, const T& x) {
    std::byte* at = record + done.append(member_layout<T>);
    if constexpr (Erased<T>) {
      std::byte* inner = take(layout<T>.size);
      store(at, inner);
      at = inner;
    }
    write(at, x);
  }

  template <Scalar S, Dimension D>
  GRAZE_NOINLINE void write_object(std::byte* at, const object<S, D>& shape) {
    visit_kind(shape, [&](const auto& typed, std::int32_t number) {
      store(at, number);
      this->write(at + layout<object<S, D>>.align, typed);
    });
  }

  std::byte* take(std::size_t size) {
    if (size > small_.size() - used_) return large_.emplace_back(size).data();
    return small_.data() + std::exchange(used_, used_ + (size + 7) / 8 * 8);
  }

  alignas(8) std::array<std::byte, 4096> small_{};
  std::size_t used_ = 0;
  std::vector<std::vector<std::byte>> large_;
};

}  // namespace graze::c
