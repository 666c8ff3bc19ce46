// WebAssembly has no timers that interrupt code. Python does read Pyodide's interrupt buffer as it
// runs, and any object will serve as that, so a getter can raise SIGALRM with no shared memory.
const SIGALRM = 14;

// Gives Python `_alarm.every(seconds)`, where 0 switches it off. It returns the former interval.
export function addAlarm(pyodide) {
  let interval = 0, due = 0;
  pyodide.setInterruptBuffer({
    get 0() {
      if (!interval || performance.now() < due) return 0;
      due = performance.now() + 1000 * interval;
      return SIGALRM;
    },
    set 0(_) {},
  });
  pyodide.registerJsModule("_alarm", {
    SIGALRM,
    every(seconds, first = seconds) {
      const before = interval;
      [interval, due] = [seconds, performance.now() + 1000 * first];
      return before;
    },
  });
}
