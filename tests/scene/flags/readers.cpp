// Threads read one tree and one batch, while another edits a snapshot. It is built with
// ThreadSanitizer where that runs, and exits with 0 if all got the answers of a lone reader.
#include <graze/scene/batch.hpp>
#include <graze/scene/tree.hpp>

#include <array>
#include <cstdint>
#include <thread>
#include <vector>

namespace {

using box = graze::aabb<graze::fixed64, graze::d2>;

box tile_at(int i) { return box::from_min_max({i % 20, i / 20}, {i % 20 + 1, i / 20 + 1}); }

std::uint64_t digest_of(const graze::dynamic_tree<box>& tree, const graze::batch<box>& items) {
  std::uint64_t digest = 0;
  const auto mix = [&](std::uint64_t x) { digest = digest * 31 + x; };
  for (int i = 0; i < 400; i += 7) {
    const graze::ray<graze::fixed64, graze::d2> sight{{-1, i % 20}, {8, i % 3}};
    all_hits(sight, tree, [&](const auto& found) { mix(found.handle.key()); });
    all_overlaps(tile_at(i), tree, [&](const auto& found) { mix(found.key()); });
    all_overlaps(tile_at(i), items, mix);
  }
  mix(all_pairs(tree, [](const auto&) {}).size);
  return digest;
}

}  // namespace

int main() {
  std::vector<box> tiles;
  for (int i = 0; i < 400; ++i) tiles.push_back(tile_at(i));
  const graze::dynamic_tree<box> tree{tiles};
  const graze::batch items{tiles};

  std::array<std::uint64_t, 4> digests{};
  std::vector<std::thread> threads;
  for (std::uint64_t& digest : digests) {
    threads.emplace_back([&] { digest = digest_of(tree, items); });
  }
  graze::dynamic_tree<box> snapshot = tree;
  tree.handles([&](const graze::tree_handle& handle) { snapshot.move(handle, tile_at(0)); });
  for (std::thread& thread : threads) thread.join();

  const std::uint64_t alone = digest_of(tree, items);
  return alone != 0 && digests == std::array{alone, alone, alone, alone} ? 0 : 1;
}
