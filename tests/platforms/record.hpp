// The hash of all that one section computes.
#pragma once

#include <graze/io/hash.hpp>

#include <cinttypes>
#include <cstdint>
#include <cstdio>

/// Hashes a value into `out`, under its own text in a trace.
#define NOTE(...) out.add(#__VA_ARGS__, __VA_ARGS__)

namespace graze::platforms {

class record {
 public:
  /// With a label, it prints the hash so far after each value.
  explicit record(const char* trace_label) : label_(trace_label) {}

  /// Unlike `state_hash`, this tells -0 from +0.
  template <class T>
  void add(const char* text, const T& value) {
    bytes_.write(value);
    if (label_ != nullptr) std::printf("%s %016" PRIx64 " %s\n", label_, hash(), text);
  }

  /// For expressions that overflow: processors differ in the NaN that they make, and in the sign
  /// that they leave it.
  void treat_nans_alike() { bytes_.mode = detail::io::floats::canonical; }

  /// Counts a pair of shapes as apart, touching or penetrating.
  void tally(bool meets, bool deeply) { ++(deeply ? penetrating : meets ? touching : apart); }

  [[nodiscard]] std::uint64_t hash() const { return bytes_.sink.value; }

  int apart = 0;
  int touching = 0;
  int penetrating = 0;

 private:
  const char* label_;
  detail::io::byte_writer<detail::io::fnv> bytes_;
};

}  // namespace graze::platforms
