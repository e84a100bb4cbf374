// The command lines of the referee's desk.
#pragma once

#include "server/cli/command.h"

namespace blurlan::cli {

// card, rulings, undo, and the rulings on matches and players.
void AddDeskCommands(Command& root);
void AddTournamentCommands(Command& root);
void AddAccessCommands(Command& root);

}  // namespace blurlan::cli
