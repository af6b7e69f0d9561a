// Objects as the bytes that C++ gives for the same shapes. A signature there spells out the type of
// a wrapper's inner shape, which here is known only at run time. The items of a compound or a tree
// are saved as those of a `std::variant`.
#pragma once

#include "marshal.hpp"

#include <graze/io/bytes.hpp>

#include <cstring>
#include <span>

namespace graze::c {

template <class T>
concept Wrapper =
    requires(const T outer) { requires Erased<std::remove_cvref_t<decltype(outer.shape())>>; };

template <class T>
concept Collection = io::is_instance<T, compound> || io::is_instance<T, dynamic_tree>;

/// The numbers of the wrappers from the outside in, then that of the shape within, then zeros.
/// There are at most two frames, an expansion and a `one_way`.
using kind_path = std::array<std::int32_t, 6>;

template <class T>
struct saved_as : std::type_identity<T> {};

template <Scalar S, Dimension D>
struct saved_as<compound<any_convex<S, D>>>
    : std::type_identity<compound<std::variant<ball<S, D>>>> {};

template <Scalar S, Dimension D>
GRAZE_NOINLINE void spell(io::fnv& out, const std::int32_t* path) {
  any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t number) {
    if (number != *path) return false;
    if constexpr (Wrapper<T>) {
      const auto member = [&]<class Field>(Field f) {
        out(f.name), out(":");
        if constexpr (Erased<io::field_type<T, Field>>) {
          spell<S, D>(out, path + 1);
        } else {
          io::spell_type<io::field_type<T, Field>>(out);
        }
        out(";");
      };
      out(T::name), out("(");
      io::apply_fields<T>([&](auto... f) { (member(f), ...); });
      out(")");
    } else {
      io::spell_type<typename saved_as<T>::type>(out);
    }
    return true;
  });
}

template <Scalar S, Dimension D>
std::uint32_t signature(const kind_path& path) {
  io::fnv out;
  spell<S, D>(out, path.data());
  return static_cast<std::uint32_t>(out.value ^ (out.value >> 32));
}

template <Scalar S, Dimension D>
void trace(const object<S, D>& shape, std::int32_t* path) {
  visit_kind(shape, [&]<class T>(const T& typed, std::int32_t number) {
    *path = number;
    if constexpr (Wrapper<T>) trace(object_of(typed.shape()), path + 1);
  });
}

/// Collects the bytes, or else digests them.
struct byte_sink {
  std::vector<std::byte>* bytes = nullptr;
  io::fnv hash{};

  GRAZE_NOINLINE void operator()(std::uint8_t byte) {
    if (bytes != nullptr) return bytes->push_back(std::byte{byte});
    hash(byte);
  }
};

using byte_writer = io::byte_writer<byte_sink>;

template <Scalar S, Dimension D>
void save(byte_writer& out, const object<S, D>& shape);

template <Scalar S, Dimension D>
GRAZE_NOINLINE void save_fields(byte_writer& out, const object<S, D>& shape) {
  const auto member = [&]<class Part>(const Part& x) {
    if constexpr (Erased<Part>) {
      save_fields(out, object_of(x));
    } else {
      out.write(x);
    }
  };
  visit_kind(shape, [&]<class T>(const T& typed, std::int32_t) {
    if constexpr (io::is_instance<T, compound>) {
      out.write_count(typed.parts().size());
      for (const auto& one : typed.parts()) save(out, object_of(one));
    } else if constexpr (io::is_instance<T, dynamic_tree>) {
      out.write_count(typed.size());
      for (const auto& [key, one] : typed.objects()) out.write(key), save(out, object_of(one));
    } else {
      io::apply_fields<T>([&](auto... f) { (member(f.of(typed)), ...); });
    }
  });
}

template <Scalar S, Dimension D>
void save(byte_writer& out, const object<S, D>& shape) {
  kind_path path{};
  trace(shape, path.data());
  out.write_bits(signature<S, D>(path), 4);
  save_fields(out, shape);
}

template <class T>
  requires(!Erased<T>)
void save(byte_writer& out, const T& x) {
  out.write_with_signature(x);
}

/// `state_hasher::add`, on a hasher whose value is `hash`.
template <class T>
std::uint64_t digest(std::uint64_t hash, const T& x) {
  byte_writer out{.sink = {.hash = {hash}}, .mode = io::floats::canonical};
  save(out, x);
  return out.sink.hash.value;
}

/// `to_bytes`, as C has its bytes.
template <class T>
std::vector<std::uint8_t> saved(const T& x) {
  std::vector<std::byte> body;
  byte_writer out{.sink = {&body}};
  save(out, x);
  const std::vector<std::byte> whole = io::framed(body);
  std::vector<std::uint8_t> bytes(whole.size());
  std::memcpy(bytes.data(), whole.data(), whole.size());
  return bytes;
}

template <Scalar S, Dimension D>
class object_loader : builder {
  using shape = object<S, D>;

 public:
  static result<shape> from_bytes(std::span<const std::byte> bytes) {
    if (bytes.size() > load_limits{}.input) return errc::too_large;
    object_loader self{bytes};
    io::open_frame(self.in_, bytes);
    const auto found = self.read_signed();
    if (self.in_.failed()) return self.in_.first_problem().code;
    if (!found) return self.code();
    if (self.in_.left() > 0) return errc::malformed;
    return *found;
  }

 private:
  explicit object_loader(std::span<const std::byte> bytes) : in_(bytes, {}) {}

  /// Tries each shape within that many more wrappers.
  static bool find_path(std::uint64_t wanted, kind_path& path, std::size_t at, int wrappers) {
    return any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t number) {
      path[at] = number;
      if (wrappers == 0) return !Wrapper<T> && signature<S, D>(path) == wanted;
      return Wrapper<T> && find_path(wanted, path, at + 1, wrappers - 1);
    });
  }

  std::optional<shape> read_signed() {
    const std::uint64_t wanted = in_.read_bits(4);
    kind_path path{};
    for (int wrappers = 0; wrappers <= 4 && !in_.failed(); ++wrappers) {
      if (find_path(wanted, path, 0, wrappers)) return nested([&] { return read(path.data()); });
    }
    return fail(errc::wrong_type);
  }

  template <Erased Part>
  std::optional<Part> as_part(const std::optional<shape>& found) {
    if (!found) return {};
    return accept(narrowed<Part>(*found));
  }

  template <class List>
  std::optional<List> read_items() {
    using item = typename List::value_type;
    List out;
    for (std::uint64_t count = in_.read_count(); count > 0; --count) {
      if constexpr (Erased<item>) {
        const auto one = as_part<item>(read_signed());
        if (!one) return {};
        out.push_back(*one);
      } else {
        const std::uint64_t key = in_.read_count();
        const auto one = as_part<typename item::second_type>(read_signed());
        if (!one) return {};
        out.emplace_back(key, *one);
      }
    }
    return out;
  }

  GRAZE_NOINLINE std::optional<shape> read(const std::int32_t* path) {
    std::optional<shape> out;
    any_kind(kinds<S, D>{}, [&]<class T>(std::int32_t number) {
      if (number != *path) return false;
      const auto next = [&]<class Part>(std::type_identity<Part>) {
        if constexpr (Erased<Part>) {
          return this->template as_part<Part>(this->read(path + 1));
        } else if constexpr (Collection<T>) {
          return this->template read_items<Part>();
        } else {
          return in_.template read<Part>();
        }
      };
      out = this->template from_fields<T, shape>(
          next, [](auto&... parts) { return make_object<T>(parts...); });
      return true;
    });
    return out;
  }

  io::byte_reader in_;
};

}  // namespace graze::c
