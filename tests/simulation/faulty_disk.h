#pragma once

#include <map>
#include <string>

#include "tests/agent/spool/fake_disk.h"
#include "tests/simulation/fate.h"
#include "tests/simulation/ledger.h"

namespace blurlan::simulation {

// Thrown through the agent's code, which is how it dies between any two steps.
struct AgentCrash {
  bool power_cut = false;
};

// A PC's spool folder. It tells the ledger of each record that becomes durable.
class FaultyDisk final : public spool::Disk {
 public:
  FaultyDisk(Fate& fate, Ledger& ledger) : fate_(fate), ledger_(ledger) {}

  std::vector<std::string> List() override { return disk_.List(); }
  absl::StatusOr<std::unique_ptr<spool::File>> Open(const std::string& name) override;
  void Remove(const std::string& name) override;

  // Fills the disk, or frees it.
  void Tick();
  void MaybeCrash();
  // Of what was not synced, each part is kept, lost, zeroed or scrambled.
  void CutPower();

 private:
  class FaultyFile;

  absl::Status MaybeFail();
  void NoteSynced(const std::string& name, spool::File& file);

  Fate& fate_;
  Ledger& ledger_;
  spool::FakeDisk disk_;
  int64_t full_until_ms_ = 0;
  std::map<std::string, uint64_t> noted_bytes_;
};

}  // namespace blurlan::simulation
