// The options of worker, and those with which serve and match use workers.

#include "options/parser.h"

namespace drydock::cli {

void Parser::add_worker() {
  QueueArguments& given = arguments.queue;
  add(work, "worker", "Play games for the arenas and matches on a broker");
  add_broker("The NATS broker: nats://HOST:PORT, or tls://HOST:PORT")->required();
  add_text("--name", given.name, "NAME [HOST-PID]", "What logs and audits call it");
  add_number(
      "--jobs", 1, 1024, [&](std::uint64_t jobs) { given.jobs = jobs; },
      "Games at once; one a core by default")
      ->option_text("N");
  current_->add_flag("--quick", given.is_quick, "Play on quick builds, which are ready sooner");
}

void Parser::add_queue() {
  CLI::Option* const broker = add_broker("Have the workers of this NATS broker play the games");
  add_number(
      "--audit", 0, 100, [this](std::uint64_t share) { arguments.queue.audit_percent = share; },
      "The share of games that a second worker plays again")
      ->option_text(std::format("PERCENT [{}]", arguments.queue.audit_percent))
      ->needs(broker);
}

CLI::Option* Parser::add_broker(const std::string& help) {
  QueueArguments& given = arguments.queue;
  CLI::Option* const broker = add_text("--queue", given.url, "URL", help);
  add_text("--queue-login", given.login, "FILE", "Has USER:PASSWORD, a token or NATS credentials")
      ->needs(broker);
  add_text("--queue-ca", given.authority, "FILE", "Who signed the broker's certificate")
      ->needs(broker);
  CLI::Option* const certificate =
      add_text("--queue-cert", given.certificate, "FILE", "Our own certificate")->needs(broker);
  add_text("--queue-key", given.key, "FILE", "Its key, unless that is in the same file")
      ->needs(certificate);
  add_number(
      "--queue-lease", 100, 3'600'000,
      [&](std::uint64_t time) { given.lease = Milliseconds(time); },
      "How long a silence means that a worker or a job is lost")
      ->option_text("MS [30000]")
      ->needs(broker);
  // An unset variable must not quietly mean no queue, or no login.
  for (const char* name : {"--queue", "--queue-login", "--queue-ca", "--queue-cert", "--queue-key"})
    current_->get_option(name)->check(
        [](const std::string& value) { return value.empty() ? "it is empty" : ""; });
  return broker;
}

}  // namespace drydock::cli
