// Values as compact little-endian bytes:
//
//   "GRZ"  version  size of the body  body: the type's signature, then the value  CRC-32 of it all
//
// The version is one byte, the size a count, and the signature four bytes. The checksum is zlib's,
// in four bytes. All is little-endian.
//
// - A count, an unsigned integer or a `bool` is LEB128, in its shortest form.
// - A signed integer n is the count 2n, or -2n - 1 if n is negative.
// - Fixed point is its raw value in 4 or 8 bytes, and a `float` or `double` its IEEE bits.
// - Any other scalar is ±top·2^power / bottom: the sign as a `bool`, the power, then top and
//   bottom, each a count and that many bytes.
// - A string or a range is a count, then the items.
// - An optional is a `bool`, then any value. A variant is its alternative's signature, then the
//   value.
// - A vector, shape or struct is its fields in order.
#pragma once

#include <graze/io/bytes/reader.hpp>
#include <graze/io/bytes/writer.hpp>

#include <boost/crc.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace graze {

/// The version that `to_bytes` writes. `from_bytes` reads it and every earlier one.
inline constexpr std::uint8_t byte_format_version = 1;

}  // namespace graze

namespace GRAZE_PER_TARGET::detail::io {

inline constexpr std::string_view byte_magic = "GRZ";
inline constexpr std::size_t checksum_size = 4;

struct byte_buffer {
  std::vector<std::byte> bytes;

  void operator()(std::uint8_t byte) { bytes.push_back(std::byte{byte}); }
};

inline std::uint32_t checksum(std::span<const std::byte> bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return static_cast<std::uint32_t>(crc.checksum());
}

inline std::vector<std::byte> framed(std::span<const std::byte> body) {
  byte_writer<byte_buffer> out;
  for (const char c : byte_magic) out.sink(static_cast<std::uint8_t>(c));
  out.sink(byte_format_version);
  out.write_count(body.size());
  out.sink.bytes.insert(out.sink.bytes.end(), body.begin(), body.end());
  out.write_bits(checksum(out.sink.bytes), checksum_size);
  return std::move(out.sink.bytes);
}

/// Checks the frame, and leaves `in` with only the body to read.
inline void open_frame(byte_reader& in, std::span<const std::byte> bytes) {
  for (const char c : byte_magic) {
    if (in.read_bits(1) != static_cast<std::uint8_t>(c)) {
      in.fail(errc::malformed, 0, "expected \"GRZ\"");
    }
  }
  if (const std::uint64_t version = in.read_bits(1); version != byte_format_version) {
    in.fail(version == 0 ? errc::malformed : errc::unknown_version, byte_magic.size());
  }
  const std::size_t size = in.read_size();
  const std::size_t end = in.offset() + size;
  if (in.left() - size < checksum_size) in.fail(errc::truncated, bytes.size());
  if (in.failed()) return;
  if (byte_reader{bytes.subspan(end), {}}.read_bits(checksum_size) != checksum(bytes.first(end))) {
    in.fail(errc::bad_checksum, end);
  }
  if (in.left() - size > checksum_size) {
    in.fail(errc::malformed, end + checksum_size, "expected the end");
  }
  in.stop_at(end);
}

}  // namespace GRAZE_PER_TARGET::detail::io

namespace graze {

/// The same bytes on every platform. What could not be loaded again is an error: `not_finite` for a
/// number, `out_of_range` for an enumerator with no name.
template <Savable T>
result<std::vector<std::byte>> try_to_bytes(const T& value) {
  detail::io::byte_writer<detail::io::byte_buffer> body;
  body.write_with_signature(value);
  if (body.code != errc{}) return body.code;
  return detail::io::framed(body.sink.bytes);
}

template <Savable T>
std::vector<std::byte> to_bytes(const T& value) {
  return try_to_bytes(value).value();
}

/// Bytes saved from another type, scalar or dimension are `wrong_type`. Each shape is checked by
/// its factory.
template <Loadable T>
loaded<T> try_from_bytes(std::span<const std::byte> bytes, const load_limits& limits = {}) {
  detail::io::byte_reader in{bytes, limits};
  if (bytes.size() > limits.input) in.fail(errc::too_large, 0, "past load_limits::input");
  detail::io::open_frame(in, bytes);
  const std::size_t body = in.offset();
  if (in.read_bits(4) != detail::io::signature_of<T>) in.fail(errc::wrong_type, body);
  auto value = in.read<T>();
  if (in.left() > 0) in.fail(errc::malformed, in.offset(), "expected the checksum");
  return in.failed() ? loaded<T>{in.failure()} : loaded<T>{std::move(*value)};
}

/// Throws a `load_error`.
template <Loadable T>
T from_bytes(std::span<const std::byte> bytes, const load_limits& limits = {}) {
  return detail::value_or_raise(try_from_bytes<T>(bytes, limits));
}

}  // namespace graze
