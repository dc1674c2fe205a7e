// A network of 768 piece-square inputs, 256 accumulators a side, 16 hidden neurons and one output.
//
// It is NOT trained. Its weights are built at start-up to add up to the starter's piece-square
// values, with seeded noise on top: it costs what a trained network costs, and knows no more than
// those values. A real entrant would read its weights from a data file.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "../chess.h"
#include "kernels.h"

namespace starter::neural {

class Network {
 public:
  Network() {
    input_bias_.fill(16);
    for (int piece = -chess::King; piece <= chess::King; ++piece) {
      if (piece == chess::None) continue;
      for (int square = 0; square < 128; square = chess::next_square(square)) {
        // A side's accumulators hold the worth of its own pieces alone.
        const int worth = piece > 0 ? worth_of(piece, square) : 0;
        spread(inputs_[index_of(chess::kWhite, piece, square)], kInputScale * worth, 1);
      }
    }
    // Half of the neurons measure a lead and half a deficit, since each is blind below zero.
    int sign = 1;
    for (Neuron& neuron : hidden_) {
      spread(neuron.ours, sign * kHiddenScale * kSpread, 2);
      spread(neuron.theirs, -sign * kHiddenScale * kSpread, 2);
      neuron.output = sign;
      sign = -sign;
    }
  }

  const Layer& input_bias() const { return input_bias_; }

  // What a piece adds to the accumulators of `side`. An empty square adds zeros.
  const Layer& input(int side, int piece, int square) const {
    return inputs_[index_of(side, piece, square)];
  }

  // Centipawns for the side whose accumulators are `ours`.
  int evaluate(const Layer& ours, const Layer& theirs) const {
    const Layer active_ours = clipped_relu(ours);
    const Layer active_theirs = clipped_relu(theirs);
    int score = 0;
    for (const Neuron& neuron : hidden_) {
      const int sum = dot(active_ours, neuron.ours) + dot(active_theirs, neuron.theirs);
      score += neuron.output * std::clamp(sum / (kInputScale * kHiddenScale), 0, kMaxLead);
    }
    return score / (kHidden / 2);
  }

 private:
  static constexpr int kSpread = kWidth;
  static constexpr int kHidden = 16;
  // A full army then fills about half of an accumulator's range.
  static constexpr int kInputScale = 8;
  static constexpr int kHiddenScale = 64;
  static constexpr int kMaxLead = 4095;

  struct Neuron {
    Layer ours;
    Layer theirs;
    int output;
  };

  // Each side sees itself as White, so that one set of weights serves both.
  static int index_of(int side, int piece, int square) {
    if (piece == chess::None) return 64 * chess::King;
    return 64 * (side * piece + chess::King) + 8 * chess::rank_of(square, side) +
           chess::file_of(square);
  }

  static int worth_of(int kind, int square) {
    if (kind == chess::King) return 60 - 8 * chess::centrality(square);
    return chess::kValues[kind] + chess::placement_of(kind, square, chess::kWhite);
  }

  // Shares `total` out evenly, and moves each weight by up to `noise`.
  void spread(Layer& weights, int total, int noise) {
    for (int at = 0; at < kSpread; ++at) {
      const int share = total * (at + 1) / kSpread - total * at / kSpread;
      seed_ = hash_of(seed_ + 1);
      const int offset = static_cast<int>(seed_ % (2 * noise + 1)) - noise;
      weights[at] = static_cast<std::int16_t>(share + offset);
    }
  }

  std::array<Layer, std::size_t{64} * (2 * chess::King + 1)> inputs_{};
  Layer input_bias_{};
  std::array<Neuron, kHidden> hidden_{};
  std::uint64_t seed_ = 0;
};

}  // namespace starter::neural
