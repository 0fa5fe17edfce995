#include "decode/beam.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "decode/costs.hpp"
#include "decode/log_sum.hpp"

namespace recto {
namespace {

constexpr size_t beam_width = 8;
constexpr int beam_depth = 7 * log_one;  // Below the best hypothesis.
// Like the network's other classes, null is not tried at under a hundredth of the best.
constexpr int null_depth = 4716;
// Past this, the best hypothesis is taken as settled, so that memory does not grow with the line.
constexpr size_t most_nodes = 1 << 14;

constexpr int none = -1;
constexpr int64_t lowest_rank = INT64_MIN / 2;

// A sequence of codes: its parent's, and one more. The nodes of a search form a tree.
template <typename State>
struct BasicNode {
  int parent = none;
  int first_child = none;
  int sibling = none;
  int code = none;
  int character = Recoder::none;
  int second = no_character;
  int trie_node = Recoder::root;  // Not the root inside a character.

  int64_t settled_cost = 0;  // Of the tokens before the present one.
  int64_t cost = 0;          // With the least that the present one will cost.
  uint32_t signature = 0;

  // The timestep at which most probability came in from the parent.
  int step = 0;
  int64_t entry_log_p = INT64_MIN;

  int slot = none;  // Among the hypotheses being made for the next timestep.
  State token;
};

// The probability of a node's alignments so far, by what their last timestep is.
struct Hypothesis {
  int node;
  int on_null;
  int on_code;
  int64_t rank = 0;

  [[nodiscard]] int total() const { return log_sum(on_null, on_code); }
};

template <typename Prior>
class Search {
  using Node = BasicNode<typename Prior::State>;
  static constexpr bool has_dictionaries = std::is_same_v<Prior, Lexicon>;

 public:
  Search(const Recoder& recoder, const Prior& prior, int prior_divisor)
      : recoder_(recoder),
        alphabet_(prior.alphabet()),
        prior_(prior),
        prior_divisor_(prior_divisor) {}

  std::vector<PathCode> run(const LineScores& scores, const Deadline& deadline) {
    nodes_.reserve(std::min(scores.size() + 1, most_nodes));
    nodes_.push_back({.token = prior_.start()});
    beam_.push_back({.node = 0, .on_null = 0, .on_code = log_zero});
    for (const Step& step : scores) {
      deadline.check_now_and_then(size_t(now_));
      if (step.count == 0) {
        pass_null(step);
      } else {
        for (const Hypothesis& hypothesis : beam_) expand(hypothesis, step);
        select();
        if (nodes_.size() > most_nodes) restart_from(beam_.front());
      }
      ++now_;
    }
    append_path(best_ending());
    return std::move(path_);
  }

 private:
  // Null costs every hypothesis the same, so their order stands.
  void pass_null(const Step& step) {
    for (Hypothesis& hypothesis : beam_) {
      hypothesis.on_null = hypothesis.total();
      hypothesis.on_code = log_zero;
    }
    base_ += step.null_log_p;
  }

  void expand(const Hypothesis& from, const Step& step) {
    const int total = from.total();
    const int last_code = nodes_[from.node].code;
    const size_t moves_before = moves_;
    for (const Candidate& candidate : std::span(step.best).first(step.count)) {
      if (candidate.code != last_code) {
        extend(from.node, candidate.code, total + candidate.log_p);
        continue;
      }
      // The same code twice is one code, unless null comes between.
      if (from.on_code > log_zero)
        add_probability(from.node, log_zero, from.on_code + candidate.log_p);
      if (from.on_null > total - beam_depth) {
        extend(from.node, candidate.code, from.on_null + candidate.log_p);
      }
    }
    if (step.null_log_p > step.best[0].log_p - null_depth || moves_ == moves_before) {
      add_probability(from.node, total + step.null_log_p, log_zero);
    }
  }

  void extend(int parent, int code, int log_p) {
    if (log_p - nodes_[parent].cost < best_rank_ - beam_depth) return;
    int child = nodes_[parent].first_child;
    while (child != none && nodes_[child].code != code) child = nodes_[child].sibling;
    if (child == none) child = add_children(parent, code);
    for (; child != none && nodes_[child].code == code; child = nodes_[child].sibling) {
      if (Node& node = nodes_[child]; base_ + log_p > node.entry_log_p) {
        node.entry_log_p = base_ + log_p;
        node.step = now_;
      }
      add_probability(child, log_zero, log_p);
    }
  }

  // A code may finish one character and also lead on to a longer one, and a character may have
  // look_alikes, so it can make several children. They are neighbours among the siblings, and the
  // first is returned.
  int add_children(int parent, int code) {
    int penalty = 0;
    int trie_node = recoder_.child(nodes_[parent].trie_node, code);
    if (trie_node == Recoder::none) {
      trie_node = recoder_.child(Recoder::root, code);
      penalty = cost::abandoned_character;
    }
    if (trie_node == Recoder::none) return none;

    const size_t count_before = nodes_.size();
    if (recoder_.continues(trie_node)) {
      Node& node = add_child(parent, code, penalty);
      node.trie_node = trie_node;
      node.token = nodes_[parent].token;
      update_cost(node);
    }
    if (const int id = recoder_.character_at(trie_node);
        id != Recoder::none && alphabet_[id].allowed) {
      add_character(parent, code, {.first = id}, penalty);
      if constexpr (has_dictionaries) add_look_alikes(parent, code, alphabet_[id], penalty);
    }
    return nodes_.size() > count_before ? nodes_[parent].first_child : none;
  }

  void add_look_alikes(int parent, int code, const AlphabetEntry& read, int penalty) {
    for (const LookAlike& look_alike : read.look_alikes) {
      TokenState& token = add_character(parent, code, look_alike, penalty).token;
      // The dictionaries must not turn a symbol that stands alone, such as |, into a word.
      if (read.kind == CharacterKind::symbol && token.before_last == CharacterKind::space) {
        token.known = TokenState::impossible;
        token.unknown += look_alike.cost;
      }
    }
  }

  Node& add_character(int parent, int code, const LookAlike& look_alike, int penalty) {
    Node& node = add_child(parent, code, penalty + look_alike.cost);
    node.character = look_alike.first;
    node.second = look_alike.second;
    node.token = prior_.advanced(nodes_[parent].token, look_alike.first, node.settled_cost);
    if (look_alike.second != no_character) {
      node.token = prior_.advanced(node.token, look_alike.second, node.settled_cost);
    }
    update_cost(node);
    return node;
  }

  Node& add_child(int parent, int code, int penalty) {
    Node& node = nodes_.emplace_back();
    node.parent = parent;
    node.code = code;
    node.settled_cost = nodes_[parent].settled_cost + penalty;
    node.sibling = std::exchange(nodes_[parent].first_child, int(nodes_.size()) - 1);
    return node;
  }

  void update_cost(Node& node) const {
    node.cost = (node.settled_cost + node.token.least_cost()) / prior_divisor_;
    node.signature = node.token.signature() + uint32_t(node.trie_node) * 0x85EBCA6BU +
                     uint32_t(node.code) * 0xC2B2AE35U;
  }

  void add_probability(int node, int on_null, int on_code) {
    ++moves_;
    best_rank_ = std::max(best_rank_, std::max(on_null, on_code) - nodes_[node].cost);
    if (int& slot = nodes_[node].slot; slot == none) {
      slot = int(next_.size());
      next_.push_back({.node = node, .on_null = on_null, .on_code = on_code});
    } else {
      next_[slot].on_null = log_sum(next_[slot].on_null, on_null);
      next_[slot].on_code = log_sum(next_[slot].on_code, on_code);
    }
  }

  void select() {
    if (next_.size() == 1) {  // As it mostly is in clean print.
      nodes_[next_[0].node].slot = none;
      const int level = next_[0].total();
      base_ += level;
      beam_.assign(1, rebased(next_[0], level));
    } else {
      select_from_several();
    }
    next_.clear();
    best_rank_ = lowest_rank;
  }

  // Hypotheses in the same state are recombined, since only the best of them can win. That brings
  // the beam back to a single hypothesis after each word.
  void select_from_several() {
    for (Hypothesis& hypothesis : next_) {
      nodes_[hypothesis.node].slot = none;
      hypothesis.rank = hypothesis.total() - nodes_[hypothesis.node].cost;
    }
    std::ranges::sort(next_, [](const Hypothesis& a, const Hypothesis& b) {
      return a.rank != b.rank ? a.rank > b.rank : a.node < b.node;
    });

    const int level = next_.front().total();
    base_ += level;
    beam_.clear();
    for (Hypothesis& hypothesis : next_) {
      if (hypothesis.rank < next_.front().rank - beam_depth || beam_.size() == beam_width) break;

      const auto same_state = [&](const Hypothesis& kept) {
        return nodes_[kept.node].signature == nodes_[hypothesis.node].signature;
      };
      if (std::ranges::none_of(beam_, same_state)) beam_.push_back(rebased(hypothesis, level));
    }
  }

  static Hypothesis rebased(Hypothesis hypothesis, int level) {
    for (int* log_p : {&hypothesis.on_null, &hypothesis.on_code}) {
      *log_p = *log_p < log_zero / 2 ? log_zero : *log_p - level;
    }
    return hypothesis;
  }

  [[nodiscard]] int best_ending() const {
    const auto final_rank = [&](const Hypothesis& hypothesis) {
      const Node& node = nodes_[hypothesis.node];
      const int64_t prior_cost = node.settled_cost + prior_.ended(node.token, true).cost +
                                 (node.trie_node == Recoder::root ? 0 : cost::abandoned_character);
      return hypothesis.total() - prior_cost / prior_divisor_;
    };
    return std::ranges::max_element(beam_, {}, final_rank)->node;
  }

  void append_path(int last) {
    const size_t start = path_.size();
    int next_step = now_ + 1;
    bool ends_token = true;
    for (const Node* node = &nodes_[last]; node->parent != none; node = &nodes_[node->parent]) {
      next_step = std::min(node->step, next_step - 1);
      const TokenEnd end = has_dictionaries || ends_token
                               ? prior_.ended(node->token, node == &nodes_[last])
                               : TokenEnd{};
      ends_token = node->character == space_id;
      path_.push_back({.code = node->code,
                       .step = next_step,
                       .character = node->character,
                       .second = node->second,
                       .prior_cost = node->settled_cost + end.cost,
                       .token_known = end.known});
      if constexpr (has_dictionaries) path_.back().inside_word = node->token.inside_word;
    }
    std::reverse(path_.begin() + ptrdiff_t(start), path_.end());
  }

  void restart_from(Hypothesis best) {
    append_path(best.node);
    Node root = nodes_[best.node];
    root.parent = root.first_child = root.sibling = none;
    nodes_.assign(1, root);
    best.node = 0;
    beam_.assign(1, best);
  }

  const Recoder& recoder_;
  const Alphabet& alphabet_;
  const Prior& prior_;
  int prior_divisor_;

  std::vector<Node> nodes_;
  std::vector<Hypothesis> beam_;  // Best first.
  std::vector<Hypothesis> next_;
  std::vector<PathCode> path_;
  int now_ = 0;
  int64_t base_ = 0;  // What has been taken off the probabilities to keep them near one.
  size_t moves_ = 0;
  int64_t best_rank_ = lowest_rank;  // Of `next_`, or a little less.
};

}  // namespace

std::vector<PathCode> best_path(const LineScores& scores, const Recoder& recoder,
                                const Lexicon& lexicon, int prior_divisor,
                                const Deadline& deadline) {
  return Search(recoder, lexicon, prior_divisor).run(scores, deadline);
}

std::vector<PathCode> best_path(const LineScores& scores, const Recoder& recoder,
                                const NgramPrior& prior, const Deadline& deadline) {
  return Search(recoder, prior, 1).run(scores, deadline);
}

}  // namespace recto
