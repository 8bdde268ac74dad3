-- A course demo that polls for its changes and applies them with MERGE runs unchanged.
create database Course
GO
use Course
GO
create table Pupil (Id integer identity primary key, name varchar (20), state char(2), port int,)
create table Copy (Id int primary key, name varchar(20))
exec SYS.SP_CDC_ENABLE_DB
exec sys.sp_cdc_enable_table dbo, PUPIL, @ROLE_NAME = null, @supports_net_changes = 1, @index_name = default
GO
create or alter proc Sync as
declare @from binary(10) = sys.fn_cdc_get_min_lsn('dbo_Pupil'), @to binary(10) = sys.fn_cdc_get_max_lsn()
;with changes as (select * from cdc.fn_cdc_get_net_changes_dbo_Pupil(@from, @to, N'all with merge'))
merge into Copy with (holdlock) as target using changes as source on target.Id = source.Id
when matched and __$operation = 1 then delete
when matched then update set target.name = source.name
when not matched by target and __$operation <> 1 then insert (Id, name) values (source.Id, source.name);
GO
insert Pupil (name) values ('first'), ('second') update Pupil set name = 'third' where Id = 2
declare @tries int = 0
while (select count(*) from cdc.dbo_Pupil_CT with (nolock)) < 4
begin
  set @tries += 1
  if @tries > 20 throw 50001, 'Capture is not running.', 1
  raiserror('waiting %d', 0, 1, @tries) with nowait
  waitfor delay '00:00:01'
end
exec Sync
select * from Copy
--= 1 | first
--= 2 | third
GO
