// What authors do in the forum. Each is one transaction, and a refusal changes nothing: it does not
// even spend the proof of work.
#pragma once

#include "forum/allowances.h"
#include "forum/drafts.h"

namespace drydock::server {

// Who a request says that it is from.
struct Sender {
  std::string author_proof;
  std::string pow;
  Network network;
};

class Forum {
 public:
  Forum(const Moment& at, std::string_view secret, const WordList& words, Sender sender)
      : at_(at), secret_(secret), rules_{at.config, words}, sender_(std::move(sender)) {}

  Answer<Post> publish(const Draft& draft) const;
  // A first post keeps its title if the draft has none.
  Answer<Post> edit(Id id, const Draft& draft) const;
  // Whether its thread went with it.
  Answer<bool> withdraw(Id id) const;
  // Whether that hid it.
  Answer<bool> report(Id id, std::string_view reason) const;

 private:
  using TextOf = std::function<std::string(const Draft&)>;

  Answer<Writer> writer_of(std::string_view text) const;
  // Checks all that a post and an edit must carry, and spends the proof if `write` succeeds.
  Answer<Post> with_proofs(const Draft& draft, const TextOf& text_of,
                           const std::function<Answer<Post>(const Writer&)>& write) const;

  const Moment& at_;
  std::string_view secret_;
  TextRules rules_;
  Sender sender_;
};

// The end of its time for edits, unless that has come or its edits are used up.
std::optional<Time> editable_until(const Moment& at, const Post& post);

}  // namespace drydock::server
