//! What the host lends to a plugin for the length of one callback.

use core::ffi::{c_char, c_void};

use super::raw::{self, Out};
use super::solver::{self, LentSolver, LudoQuery};
use super::unwind::Carried;
use super::{LudoNewPart, LudoPart, LudoStatus, LudoText};
use crate::evolve::Context;
use crate::ground::{Budget, Code, Design, Error, Part, PartsBuf, Random, Result, unknown_name};
use crate::{error, table};

/// One callback in progress. Pass it to the host's functions, on the callback's own thread.
pub struct LudoCall(());

/// Ludogen's functions for a plugin's callbacks. A function that is misused gives zero (`ask` gives
/// `LUDO_PENDING`) and makes the callback fail when it returns, so a plugin need not check each
/// one. The functions keep no pointer of yours, and the text and parts that they give last until
/// the callback returns.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoHost {
    /// `sizeof(LudoHost)` in the host's release.
    pub size: u32,
    /// The `user` of the table that the callback is in.
    pub user: Option<unsafe extern "C" fn(call: *mut LudoCall) -> *mut c_void>,
    /// Makes the callback fail, which ends its job. The first failure is the one reported.
    pub fail: Option<
        unsafe extern "C" fn(call: *mut LudoCall, status: LudoStatus, message: *const c_char),
    >,
    /// A random number below `bound`, or 32 random bits if that is 0. `generate`, `cross`,
    /// `mutate` and `evaluate` have randomness, and must use no other.
    pub below: Option<unsafe extern "C" fn(call: *mut LudoCall, bound: u32) -> u32>,
    /// A random number from 0 up to, but not including, 1.
    pub unit: Option<unsafe extern "C" fn(call: *mut LudoCall) -> f64>,
    /// The value of a numeric parameter, or 0 if it has none.
    pub number: Option<unsafe extern "C" fn(call: *mut LudoCall, name: *const c_char) -> f64>,
    /// Gives the value of any parameter, as text.
    pub text: Option<
        unsafe extern "C" fn(call: *mut LudoCall, name: *const c_char, value: *mut LudoText),
    >,
    /// Gives the design's part of that name and returns 1, or returns 0 if there is none. The
    /// design is the candidate, then the other species' members, the recipe's own parts and the
    /// input parts.
    pub find: Option<
        unsafe extern "C" fn(call: *mut LudoCall, name: *const c_char, part: *mut LudoPart) -> u32,
    >,
    /// Likewise, the design's part at an index. It is quickest when the indexes rise.
    pub at:
        Option<unsafe extern "C" fn(call: *mut LudoCall, index: u32, part: *mut LudoPart) -> u32>,
    /// The number under a column of a table or record.
    pub cell: Option<
        unsafe extern "C" fn(
            call: *mut LudoCall,
            part: *const LudoPart,
            row: u32,
            column: *const c_char,
        ) -> f64,
    >,
    /// Writes a part. For `express`, a recipe's check, and a tool.
    pub put: Option<unsafe extern "C" fn(call: *mut LudoCall, part: *const LudoNewPart)>,
    /// Records work done by `evaluate`, in units of about one simulated frame or 50 ns. Returns 0
    /// once the step's budget has run out: a long evaluation then saves its progress in its
    /// scratch, and reports `LUDO_PENDING`. The total that it charges must not depend on how it is
    /// split into steps.
    pub charge: Option<unsafe extern "C" fn(call: *mut LudoCall, work: u32) -> u32>,
    /// For `evaluate`: searches or plays the level that the parts `game`, `rows` and `mechanic`
    /// give, counting those that a check has just written. If it returns `LUDO_PENDING`, report
    /// that, and ask the same again in the next call. It charges for its own work.
    pub ask: Option<unsafe extern "C" fn(call: *mut LudoCall, query: *mut LudoQuery) -> u32>,
}
table!(LudoHost);

static HOST: LudoHost = LudoHost {
    size: size_of::<LudoHost>() as u32,
    user: Some(user),
    fail: Some(fail),
    below: Some(below),
    unit: Some(unit),
    number: Some(number),
    text: Some(text),
    find: Some(find),
    at: Some(at),
    cell: Some(cell),
    put: Some(put),
    charge: Some(charge),
    ask: Some(ask),
};

/// What a [`LudoCall`] points to.
pub(super) struct Call<'a, 'm> {
    pub context: Context<'a>,
    pub random: Option<&'a mut Random>,
    pub out: Option<&'a mut PartsBuf<'m>>,
    pub budget: Option<&'a mut Budget>,
    pub solver: Option<(&'a mut LentSolver, &'a mut [u64])>,
    /// The index that `at` has come to, and the design from there on.
    cursor: (u32, Design<'a>),
    user: *mut c_void,
    failure: Option<Error>,
    carried: Carried,
}

impl<'a> Call<'a, '_> {
    /// A call that lends only what can be read.
    pub fn new(context: &Context<'a>, user: *mut c_void) -> Self {
        Self {
            context: *context,
            random: None,
            out: None,
            budget: None,
            solver: None,
            cursor: (0, context.design),
            user,
            failure: None,
            carried: Carried::default(),
        }
    }

    /// Makes the callback of the table with this id, and gives its first failure.
    pub fn make(
        &mut self,
        id: &str,
        callback: impl FnOnce(*const LudoHost, *mut LudoCall),
    ) -> Result<()> {
        callback(&HOST, (&raw mut *self).cast());
        core::mem::take(&mut self.carried).resume();
        match self.failure.take() {
            Some(failure) => Err(failure.within(format_args!("`{id}`"))),
            None => Ok(()),
        }
    }

    pub fn random(&mut self) -> Result<&mut Random> {
        self.random
            .as_deref_mut()
            .ok_or_else(|| not_lent("randomness"))
    }

    /// Goes on from the last part that was asked for, so that a walk reads each part once.
    fn part_at(&mut self, index: u32) -> Option<Part<'a>> {
        if index < self.cursor.0 {
            self.cursor = (0, self.context.design);
        }
        let (next, rest) = &mut self.cursor;
        loop {
            let part = rest.pop()?;
            *next += 1;
            if *next > index {
                return Some(part);
            }
        }
    }

    unsafe fn param(&self, name: *const c_char) -> Result<&'a str> {
        let (params, name) = (self.context.params, raw::text(name, "name")?);
        let (value, names) = (params.text(name), params.all().map(|param| param.name));
        if value.is_empty() && names.clone().all(|known| known != name) {
            return Err(unknown_name("parameter", name, names));
        }
        Ok(value)
    }
}

pub(super) fn not_lent(what: &str) -> Error {
    error!(
        OutOfOrder,
        "it asked for {what} in a callback that has none"
    )
}

/// Runs one of the host's functions. After a failure, they all do nothing.
unsafe fn lend<T: Default>(
    call: *mut LudoCall,
    work: impl FnOnce(&mut Call<'_, '_>) -> Result<T>,
) -> T {
    match call.cast::<Call<'_, '_>>().as_mut() {
        Some(call) if call.failure.is_none() => {
            let mut carried = Carried::default();
            let result = carried.run(|| work(call));
            call.carried = carried;
            let result = result.unwrap_or_else(|| Err(error!(Panic, "the host panicked")));
            result.unwrap_or_else(|failure| {
                call.failure = Some(failure);
                T::default()
            })
        }
        _ => T::default(),
    }
}

unsafe extern "C" fn user(call: *mut LudoCall) -> *mut c_void {
    (call.cast::<Call<'_, '_>>().as_ref()).map_or(core::ptr::null_mut(), |call| call.user)
}

unsafe extern "C" fn fail(call: *mut LudoCall, status: LudoStatus, message: *const c_char) {
    lend(call, |_| {
        let code = Code::from_status(status).unwrap_or(Code::PluginFailed);
        Err(Error::new(
            code,
            format_args!("{}", raw::text(message, "message")?),
        ))
    })
}

unsafe extern "C" fn below(call: *mut LudoCall, bound: u32) -> u32 {
    // Even after a failure, so that a loop that draws until it is content still ends.
    if let Some(Call {
        random: Some(random),
        ..
    }) = call.cast::<Call<'_, '_>>().as_mut()
    {
        return if bound == 0 {
            random.bits()
        } else {
            random.below(bound)
        };
    }
    lend(call, |call| call.random().map(|_| 0))
}

unsafe extern "C" fn unit(call: *mut LudoCall) -> f64 {
    f64::from(below(call, 0)) / (1u64 << 32) as f64
        + f64::from(below(call, 1 << 21)) / (1u64 << 53) as f64
}

unsafe extern "C" fn number(call: *mut LudoCall, name: *const c_char) -> f64 {
    lend(call, |call| match call.param(name)? {
        "" => Ok(0.0),
        value => (value.parse()).map_err(|_| error!(BadValue, "`{value:.48}` is not a number")),
    })
}

unsafe extern "C" fn text(call: *mut LudoCall, name: *const c_char, value: *mut LudoText) {
    let found = lend(call, |call| call.param(name).map(|text| Some(text.into())));
    // It is written even after a failure, so that the plugin reads no rubbish.
    if let Err(failure) =
        Out::new(value, "value").and_then(|out| out.put(found.unwrap_or("".into())))
    {
        lend(call, |_| Err(failure))
    }
}

unsafe fn give(found: Option<Part<'_>>, part: *mut LudoPart) -> Result<u32> {
    let out = Out::table(part, "part")?;
    found.map_or(Ok(0), |found| out.put(found.into()).map(|()| 1))
}

unsafe extern "C" fn find(call: *mut LudoCall, name: *const c_char, part: *mut LudoPart) -> u32 {
    lend(call, |call| {
        give(call.context.design.get(raw::text(name, "name")?), part)
    })
}

unsafe extern "C" fn at(call: *mut LudoCall, index: u32, part: *mut LudoPart) -> u32 {
    lend(call, |call| give(call.part_at(index), part))
}

unsafe extern "C" fn cell(
    call: *mut LudoCall,
    part: *const LudoPart,
    row: u32,
    column: *const c_char,
) -> f64 {
    lend(call, |_| {
        LudoPart::cell(part, row, column).map_err(|fault| error!(BadPart, "{fault}"))
    })
}

unsafe extern "C" fn put(call: *mut LudoCall, part: *const LudoNewPart) {
    lend(call, |call| {
        let out = call.out.as_deref_mut();
        LudoNewPart::add(part, out.ok_or_else(|| not_lent("room for parts"))?)
    })
}

unsafe extern "C" fn charge(call: *mut LudoCall, work: u32) -> u32 {
    lend(call, |call| {
        let budget = call
            .budget
            .as_deref_mut()
            .ok_or_else(|| not_lent("a budget"))?;
        budget.charge(work.into());
        Ok((!budget.is_spent()).into())
    })
}

unsafe extern "C" fn ask(call: *mut LudoCall, query: *mut LudoQuery) -> u32 {
    let answer = lend(call, |call| match crate::ground::GAMES_ONLY {
        // Only a species is lent one.
        true => Err(not_lent("a solver")),
        false => solver::ask(call, query),
    });
    answer.unwrap_or(solver::LUDO_PENDING)
}
