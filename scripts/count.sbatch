#!/usr/bin/env bash
# One shard of a count for each task of a Slurm job array.
#
#   sbatch --array=0-15 scripts/count.sbatch DIR 16 PUZZLE [OPTION]...
#   durer merge DIR
#
# DIR must be shared by all the nodes. DURER names the binary if it is not on the PATH.
#
# scripts/submit-shards takes any list of shards, such as the one that `merge` prints. It puts
# `--share LIST TASKS BINARY` first, and the tasks then take the shards of the list in turn.
#
# Slurm requeues a task by itself only after preemption or a node's failure. So it is asked for a
# warning a minute before the time limit; the task then saves its state and requeues itself.
#SBATCH --job-name=durer
#SBATCH --output=durer-%A_%a.out
#SBATCH --open-mode=append
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
set -euo pipefail

list=${SLURM_ARRAY_TASK_ID:-} task=0 tasks=1 durer=${DURER:-durer}
if [[ ${1:-} == --share ]]; then
  list=$2 task=$SLURM_ARRAY_TASK_ID tasks=$3 durer=$4
  shift 4
fi
if [[ $# -lt 3 || -z $list ]]; then
  echo "usage: sbatch --array=0-15 count.sbatch DIR 16 PUZZLE [OPTION]..." >&2
  exit 2
fi
folder=$1 shards=$2
shift 2

own_shards() {
  local range
  for range in ${list//,/ }; do
    seq -f %.0f "${range%-*}" "${range#*-}"
  done | awk -v task="$task" -v tasks="$tasks" '(NR - 1) % tasks == task'
}

# The traps come first, since a signal without one would end this script and leave durer running.
count='' warned=false signalled=false interrupted=false
pass_on() {
  signalled=true interrupted=true
  [[ -z $count ]] || kill "-$1" "$count" 2>/dev/null || true
}
trap 'warned=true; pass_on USR1' USR1
trap 'pass_on TERM' TERM

stopped_status=3 highest=0
for shard in $(own_shards); do
  if $signalled; then
    highest=$stopped_status
    break
  fi
  # Thousands of tasks share one disk, so they save seldom. A signal makes them save at once.
  "$durer" count --state "$folder" --shard "$shard/$shards" --save-every 60 "$@" &
  count=$!
  if $signalled; then
    pass_on TERM
  fi

  # A trapped signal ends `wait` early, while durer is still saving, so wait again for its status.
  while true; do
    interrupted=false status=0
    wait "$count" || status=$?
    $interrupted || break
  done
  count='' highest=$((status > highest ? status : highest))
done
if $warned && [[ $highest -ne 0 ]]; then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$highest"
