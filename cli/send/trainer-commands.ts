// The lines that a trainer types while a training fleet runs.
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { UserError } from "#core/errors/user-error.ts";
import { LONGEST_COUNTDOWN_S } from "#engines/training/defaults.ts";
import { parseFaultOrder } from "#engines/training/fault-orders.ts";
import { FAULT_NAMES, FAULTS } from "#engines/training/faults.ts";
import type { TrainingFleet } from "#engines/training/training-fleet.ts";
import { aligned } from "../terminal/text.ts";

interface TrainerCommand {
  usage: string;
  help: string;
  /** Returns the lines of its answer. */
  run(fleet: TrainingFleet, argument: string): string[];
}

const COMMANDS: Record<string, TrainerCommand> = {
  fault: {
    usage: "fault NAME[:IDS][@FROM[..UNTIL]]",
    help: "add a fault, as --fault does",
    run(fleet, argument) {
      fleet.addFault(parseFaultOrder(argument));
      return [`Added ${argument}.`];
    },
  },
  clear: {
    usage: "clear [NAME[:IDS]]",
    help: "clear a fault, or all of them",
    run(fleet, argument) {
      const order = argument === "" ? undefined : parseFaultOrder(argument);
      if (order?.from || order?.until) throw new UserError("A fault is cleared at once. Leave out the time.");
      const wasThere = fleet.faults.clear(order?.name, order?.ids);
      return [wasThere ? `Cleared ${argument || "every fault"}.` : "There was no such fault to clear."];
    },
  },
  start: {
    usage: "start SECONDS",
    help: "set the start this far from now",
    run(fleet, argument) {
      const countdownS = argument === "" ? Number.NaN : Number(argument);
      if (!(countdownS >= 0 && countdownS <= LONGEST_COUNTDOWN_S)) {
        throw new UserError(`Give the seconds until the start, from 0 to ${LONGEST_COUNTDOWN_S}, like "start 30".`);
      }
      fleet.startIn(countdownS);
      return [`The show starts in ${countdownS} s.`];
    },
  },
  cancel: {
    usage: "cancel",
    help: "cancel the start",
    run(fleet) {
      fleet.cancelStart();
      return ["The fleet waits with no start time."];
    },
  },
  status: {
    usage: "status",
    help: "print the show clock and the faults",
    run({ clockS, airborneCount, faults }) {
      const clock = Number.isNaN(clockS) ? "No start time" : `Show clock ${clockS.toFixed(1)} s`;
      const listed = faults.list().map(({ name, ids, isTimed }) => {
        return `  ${name}:${formatIdRanges(ids)}${isTimed ? " (timed)" : ""}`;
      });
      return [
        `${clock}, ${airborneCount} in the air, ${listed.length > 0 ? "with these faults:" : "no faults."}`,
        ...listed,
      ];
    },
  },
  help: { usage: "help", help: "print this", run: trainerHelp },
};

export function trainerHelp(): string[] {
  return [
    "With --mavlink, type these while it runs:",
    ...aligned(Object.values(COMMANDS).map(({ usage, help }) => [usage, help])),
    "Faults:",
    ...aligned(FAULT_NAMES.map((name) => [name, FAULTS[name].help])),
  ];
}

/** Carries out one line and returns the answer. Throws a `UserError`, and changes nothing, if it cannot. */
export function runTrainerCommand(fleet: TrainingFleet, line: string): string[] {
  const [word, ...rest] = line.normalize("NFKC").trim().split(/\s+/);
  if (word === "") return [];
  const name = word.toLowerCase();
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name].run(fleet, rest.join(" "));
  throw new UserError(`There is no command "${word}". Type one of ${Object.keys(COMMANDS).join(", ")}.`);
}
